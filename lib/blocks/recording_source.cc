#include <gnuradio/gpudsp/recording.h>

#include "blocks/annotation_tag.h"
#include "blocks/make.h"
#include "io/sigmf/sigmf_writer.h"
#include "ops/streams/recording_source.h"

namespace gr::gpudsp {
namespace {

template <class Entry>
void sort_by_sample(std::vector<Entry>& entries)
{
    std::stable_sort(entries.begin(), entries.end(),
                     [](const Entry& a, const Entry& b) { return a.sample < b.sample; });
}

template <class Entry, class Action>
void for_each_between(const std::vector<Entry>& sorted, int64_t begin, int64_t end, Action action)
{
    auto next = std::partition_point(sorted.begin(), sorted.end(),
                                     [&](const Entry& each) { return each.sample < begin; });
    for (; next != sorted.end() && next->sample < end; ++next)
        action(*next);
}

pmt::pmt_t rx_time(utc_time time)
{
    return pmt::make_tuple(pmt::from_uint64(time.seconds), pmt::from_double(time.fraction));
}

} // namespace

/// What a recording's metadata says, by sample of the recording.
class recording_source::timeline {
public:
    using sender = std::function<void(int64_t sample, pmt::pmt_t key, pmt::pmt_t value)>;

    timeline(const recording_layout& layout, int64_t offset, int channel)
        : offset(offset), d_tags(layout.tags), d_times(layout.times),
          d_annotations(layout.annotations), d_port_offsets(layout.channel_offsets)
    {
        if (channel >= 0 && !d_port_offsets.empty())
            d_port_offsets = {layout.channel_offsets[channel]};
        sort_by_sample(d_tags);
        sort_by_sample(d_times);
        sort_by_sample(d_annotations);
    }

    /// The rate, the frequency and the time that hold at `sample`.
    void send_state(int64_t sample, const sender& send) const
    {
        std::map<std::string, double> state;
        for_each_between(d_tags, INT64_MIN, sample + 1,
                         [&](const auto& each) { state[each.key] = each.value; });
        for (const auto& [key, value] : state)
            if (!std::isnan(value))
                send(sample, pmt::mp(key), pmt::from_double(value));
        const recording_layout::timestamp* last = nullptr;
        for_each_between(d_times, INT64_MIN, sample + 1, [&](const auto& each) { last = &each; });
        const double rate = state["rx_rate"];
        if (last && last->seconds >= 0 && (last->sample == sample || rate > 0)) {
            const double since = last->sample == sample ? 0 : double(sample - last->sample) / rate;
            send(sample, pmt::mp("rx_time"),
                 rx_time(utc_time{last->seconds, last->fraction}.plus(since)));
        }
    }

    void send_changes(int64_t begin, int64_t end, const sender& send) const
    {
        for_each_between(d_tags, begin, end, [&](const auto& each) {
            if (!std::isnan(each.value))
                send(each.sample, pmt::mp(each.key), pmt::from_double(each.value));
        });
        for_each_between(d_times, begin, end, [&](const auto& each) {
            if (each.seconds >= 0)
                send(each.sample, pmt::mp("rx_time"), rx_time({each.seconds, each.fraction}));
        });
    }

    void send_annotations(int64_t begin, int64_t end, const sender& send) const
    {
        for_each_between(d_annotations, begin, end, [&](const auto& each) {
            send(each.sample, annotation_key(), annotation_value(each.fields));
        });
    }

    /// Channels may differ in frequency.
    pmt::pmt_t on_port(unsigned port, const pmt::pmt_t& key, const pmt::pmt_t& value) const
    {
        if (d_port_offsets.empty() || key != pmt::mp("rx_freq"))
            return value;
        return pmt::from_double(pmt::to_double(value) + d_port_offsets[port]);
    }

    /// Whether the time, rate or frequency moves on during a pass, so that a repeat needs tags
    /// again.
    bool changes() const
    {
        return !d_times.empty() || (!d_tags.empty() && d_tags.back().sample > offset);
    }
    bool has_annotations() const { return !d_annotations.empty(); }

    const int64_t offset; ///< of the first sample that is played

private:
    std::vector<recording_layout::tag> d_tags;
    std::vector<recording_layout::timestamp> d_times;
    std::vector<recording_layout::annotation> d_annotations;
    std::vector<double> d_port_offsets;
};

recording_source::sptr recording_source::make(const recording_layout& layout, bool repeat,
                                              int64_t offset, int64_t length, int channel,
                                              const std::string& dtype, const std::string& device)
{
    auto made = make_block<recording_source>(
        recording_source_op::make(layout, repeat, offset, length, channel, dtype, device));
    made->d_timeline = std::make_shared<timeline>(layout, offset, channel);
    return made;
}

int64_t recording_source::samples() const { return op_as<recording_source_op>().samples(); }
int64_t recording_source::position() const { return op_as<recording_source_op>().position(); }

void recording_source::add_tags(uint64_t first, int64_t count)
{
    const timeline& known = *d_timeline;
    const int64_t begin = position() - count, period = samples() < 0 ? INT64_MAX / 2 : samples();
    // A call may hold the end of one pass and many more.
    for (int64_t done = 0; done < count;) {
        const int64_t within = (begin + done) % period, from = known.offset + within;
        const int64_t to = from + std::min(count - done, period - within);
        const auto send = [&](int64_t sample, const pmt::pmt_t& key, const pmt::pmt_t& value) {
            for (unsigned port = 0; port < state_of(*this).outputs.size(); port++)
                add_item_tag(port, first + done + (sample - from), key,
                             known.on_port(port, key, value), alias_pmt());
        };
        // A new stream, wherever in the recording it begins, is told all that holds there.
        const bool is_new = done == 0 && (first == 0 || begin == 0);
        const bool tells_state = is_new || (within == 0 && known.changes());
        if (tells_state)
            known.send_state(from, send);
        if (!known.changes() && !known.has_annotations())
            return;
        known.send_changes(from + tells_state, to, send);
        known.send_annotations(from, to, send);
        done += to - from;
    }
}

} // namespace gr::gpudsp
