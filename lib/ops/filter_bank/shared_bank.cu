#include "ops/filter_bank/shared_bank.h"

#include "ops/filter_bank/column_filters.h"

#include <deque>

namespace gr::gpudsp {
namespace {

struct keep_output {
    filtered_samples filtered;
    detail::divider outputs;
    cf32* rings;
    int64_t first, capacity;

    GPUDSP_HD void operator()(int64_t index) const
    {
        const int64_t channel = outputs.quotient(index), output = index - channel * outputs.by();
        rings[channel * capacity + ((first + output) & (capacity - 1))] =
            filtered.at(output, channel);
    }
};

int64_t capacity_for(int64_t outputs, int64_t channels)
{
    constexpr int64_t max_values = 16 << 20, fewest = 64;
    return int64_t(1) << log2_up(std::max(std::min(outputs, max_values / channels), fewest));
}

class bank final : public shared_bank {
public:
    bank(int64_t decimation, int64_t length, int64_t channels, int64_t items,
         const std::string& device)
        : d_owner({"filter bank", {port("cf32")}, {port("cf32")}}, device),
          d_decimation(decimation), d_length(length),
          d_capacity(capacity_for(items / decimation, channels)), d_channels(channels),
          d_filters(column_filters::make(d_owner, decimation, channels))
    {
        const auto lock = d_owner.hold();
        d_filters->make_room(length);
        d_rings.reserve(d_owner.device(), channels * d_capacity);
    }

private:
    struct channel_state {
        int64_t first_output = 0; ///< that its present taps gave
        event_ptr last_read;
    };

    int64_t length() const override { return d_length; }
    int64_t longest_call() const override { return d_capacity / 2 * d_decimation; }

    void set_taps(int64_t channel, const std::vector<std::complex<float>>& taps) override
    {
        const auto lock = d_owner.hold();
        d_channels[channel].first_output = d_end;
        d_taps.assign(d_owner, on_device(taps));
        d_filters->set_taps(channel, {d_taps, d_length}, 0, 0);
    }

    bool serve(int64_t channel, queue& reader, stream_view<cf32> in, int64_t items, int64_t first,
               const std::function<void(banked_outputs)>& use) override
    {
        const auto lock = d_owner.hold();
        if (first > d_end)
            d_begin = d_end = first;
        if (first < std::max(d_begin, d_channels[channel].first_output))
            return false;
        const int64_t end = first + items / d_decimation;
        if (end > d_end)
            extend(reader, in, items, first);
        const auto covers = [&](const auto& piece) { return piece.first >= end; };
        reader.wait_for(*std::find_if(d_pieces.begin(), d_pieces.end(), covers)->second);
        use({d_rings.get() + channel * d_capacity, first, d_capacity - 1});
        d_channels[channel].last_read = reader.record();
        return true;
    }

    void extend(queue& reader, stream_view<cf32> in, int64_t items, int64_t first)
    {
        queue& own = d_owner.queue();
        own.wait_for(*reader.record());
        for (channel_state& each : d_channels)
            if (const event_ptr read = std::exchange(each.last_read, {}))
                own.wait_for(*read);
        d_filters->run(in, items, d_end - first,
                       [&](int64_t begin, int64_t outputs, const filtered_samples& filtered) {
                           for_each(own, outputs * filtered.channels,
                                    keep_output{filtered, detail::divider(outputs), d_rings.get(),
                                                first + begin, d_capacity});
                       });
        d_end = first + items / d_decimation;
        d_begin = std::max(d_begin, d_end - d_capacity);
        // Work that has ended needs no event of its own.
        while (d_pieces.size() > 1 && d_pieces[1].second->done())
            d_pieces.pop_front();
        d_pieces.emplace_back(d_end, own.record());
    }

    op d_owner; ///< for its queue and its lock
    int64_t d_decimation, d_length, d_capacity;
    int64_t d_begin = 0, d_end = 0; ///< of the outputs that are kept
    std::vector<channel_state> d_channels;
    std::deque<std::pair<int64_t, event_ptr>> d_pieces; ///< where each ends, and when it is done
    std::unique_ptr<column_filters> d_filters;
    device_array<cf32> d_taps, d_rings;
};

} // namespace

std::shared_ptr<shared_bank> shared_bank::make(int64_t decimation, int64_t length, int64_t channels,
                                               int64_t items, const std::string& device)
{
    return std::make_shared<bank>(decimation, length, channels, items, device);
}

} // namespace gr::gpudsp
