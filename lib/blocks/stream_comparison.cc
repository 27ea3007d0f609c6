#include "blocks/stream_comparison.h"

#include <gnuradio/sync_block.h>

#include <cmath>
#include <cstring>

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;

constexpr int64_t max_waiting_bytes = 8 << 20; // far more than a stock block holds back
constexpr auto patience_with_other_side = 5s;

class comparing_sink final : public sync_block {
public:
    comparing_sink(std::shared_ptr<stream_comparison> comparison, stream_comparison::side which,
                   int item_bytes)
        : sync_block("comparing_sink", io_signature::make(1, 1, item_bytes),
                     io_signature::make(0, 0, 0)),
          d_comparison(std::move(comparison)), d_side(which)
    {
    }

    bool start() override
    {
        d_comparison->note_running(d_side, true);
        return true;
    }
    bool stop() override
    {
        d_comparison->note_running(d_side, false);
        return true;
    }
    int work(int count, gr_vector_const_void_star& inputs, gr_vector_void_star& /*none*/) override
    {
        // A whole call of ours could be many times what may wait.
        constexpr int longest_call_bytes = 256 << 10;
        count = std::min(
            count, std::max(longest_call_bytes / input_signature()->sizeof_stream_item(0), 1));
        std::vector<tag_t> tags;
        get_tags_in_window(tags, 0, 0, count);
        for (tag_t& tag : tags)
            tag.offset -= nitems_read(0);
        return d_comparison->take(d_side, static_cast<const char*>(inputs[0]), count, tags);
    }

private:
    std::shared_ptr<stream_comparison> d_comparison;
    stream_comparison::side d_side;
};

} // namespace

stream_comparison::stream_comparison(int64_t item_bytes, values kind, double tolerance,
                                     bool stock_may_wait)
    : d_item_bytes(item_bytes),
      d_max_waiting(std::max<int64_t>(max_waiting_bytes / item_bytes, 16)), d_kind(kind),
      d_tolerance(tolerance), d_stock_may_wait(stock_may_wait),
      d_ring(new char[d_max_waiting * item_bytes])
{
}

block_sptr stream_comparison::make_sink(side which)
{
    return gnuradio::make_block_sptr<comparing_sink>(shared_from_this(), which, int(d_item_bytes));
}

void stream_comparison::end_at(int64_t item)
{
    const std::lock_guard lock(d_mutex);
    d_end = std::min(d_end, item);
}

stream_comparison::findings stream_comparison::so_far()
{
    const std::lock_guard lock(d_mutex);
    return d_found;
}

void stream_comparison::note_running(side which, bool is_running)
{
    const std::lock_guard lock(d_mutex);
    // A new run begins at item 0 on both sides, whatever one held back at the end of the last.
    d_sides[which] = is_running ? arrivals{} : std::move(d_sides[which]);
    d_sides[which].has_ended = !is_running;
    d_last_taken = std::chrono::steady_clock::now();
    d_changed.notify_all();
}

int stream_comparison::take(side which, const char* items, int count,
                            const std::vector<tag_t>& tags)
{
    std::unique_lock lock(d_mutex);
    arrivals& own = d_sides[which];
    const arrivals& other = d_sides[1 - which];
    const auto is_over = [&] { return d_found.compared >= d_end; };
    const auto has_room = [&] { return own.waiting < d_max_waiting; };
    if (!d_changed.wait_for(lock, 10ms,
                            [&] { return has_room() || other.has_ended || is_over(); })) {
        const bool must_go_on = which == ours || !d_stock_may_wait;
        if (!must_go_on ||
            std::chrono::steady_clock::now() < d_last_taken + patience_with_other_side)
            return 0;
        d_found.has_lost_step = true;
        d_end = d_found.compared;
    }
    // A stock source of its own might never end.
    if (which == stock && other.has_ended && (is_over() || !has_room()))
        return block::WORK_DONE;
    if (has_room() && !is_over()) {
        count = int(std::min<int64_t>(count, d_max_waiting - own.waiting));
        for (tag_t tag : tags)
            if (int64_t(tag.offset) < count) {
                tag.offset += d_found.compared + own.waiting;
                own.tags.push_back(tag);
            }
        receive(which, items, count);
        compare_tags();
    }
    d_found.items[which] += count;
    d_last_taken = std::chrono::steady_clock::now();
    d_changed.notify_all();
    return count;
}

void stream_comparison::receive(side which, const char* items, int64_t count)
{
    int64_t &own = d_sides[which].waiting, &other = d_sides[1 - which].waiting;
    while (count > 0 && d_found.compared < d_end) {
        const int64_t place = (d_oldest + own) % d_max_waiting;
        char* const in_ring = &d_ring[place * d_item_bytes];
        int64_t piece = std::min(count, d_max_waiting - place);
        if (other > 0) {
            piece = std::min({piece, other, d_end - d_found.compared});
            which == ours ? compare(items, in_ring, piece) : compare(in_ring, items, piece);
            other -= piece;
            // Starting again at the front keeps the memory in use as small as the lead.
            d_oldest = other > 0 ? (d_oldest + piece) % d_max_waiting : 0;
        } else {
            std::memcpy(in_ring, items, piece * d_item_bytes);
            own += piece;
        }
        items += piece * d_item_bytes;
        count -= piece;
    }
}

void stream_comparison::compare(const char* got, const char* wanted, int64_t count)
{
    d_kind == values::floats   ? compare_values<float>(got, wanted, count)
    : d_kind == values::ints   ? compare_values<int32_t>(got, wanted, count)
    : d_kind == values::shorts ? compare_values<int16_t>(got, wanted, count)
                               : compare_values<int8_t>(got, wanted, count);
    d_found.compared += count;
}

template <class Value>
void stream_comparison::compare_values(const char* got_bytes, const char* wanted_bytes,
                                       int64_t count)
{
    constexpr int64_t values_in_stretch = 256;
    const int64_t in_item = d_item_bytes / int64_t(sizeof(Value)), total = count * in_item;
    const auto value = [](const char* bytes, int64_t index) {
        Value read;
        std::memcpy(&read, bytes + index * sizeof read, sizeof read);
        return double(read);
    };
    for (int64_t first = 0; first < total; first += values_in_stretch) {
        const int64_t end = std::min(first + values_in_stretch, total);
        double error = 0, energy = 0, worst = 0;
        int64_t odd_values = 0;
        for (int64_t index = first; index < end; index++) {
            const double got = value(got_bytes, index), wanted = value(wanted_bytes, index);
            odd_values += std::isfinite(got) != std::isfinite(wanted);
            if (!std::isfinite(got - wanted))
                continue;
            error += (got - wanted) * (got - wanted);
            energy += wanted * wanted;
            worst = std::max(worst, std::abs(got - wanted));
        }
        d_found.error_energy += error;
        d_found.stock_energy += energy;
        d_found.odd_values += odd_values;
        // A stretch that is quieter than the stream so far is held to the stream's level.
        const double level = d_found.stock_energy / double(d_found.compared * in_item + end);
        const double allowed =
            d_tolerance * d_tolerance * std::max(energy, level * double(end - first));
        const bool is_rounding = std::is_integral_v<Value> && worst <= 1;
        if (!d_found.first_error && (odd_values > 0 || (error > allowed && !is_rounding)))
            d_found.first_error = d_found.compared + first / in_item;
    }
}

void stream_comparison::compare_tags()
{
    const auto note_unmatched = [&](const tag_t& tag) {
        d_found.unmatched_tags++;
        d_found.first_unmatched_tag =
            std::min(d_found.first_unmatched_tag.value_or(INT64_MAX), int64_t(tag.offset));
    };
    const auto is_due = [&](const std::deque<tag_t>& tags) {
        return !tags.empty() && int64_t(tags.front().offset) < d_found.compared;
    };
    std::deque<tag_t>&got = d_sides[ours].tags, &wanted = d_sides[stock].tags;
    for (; is_due(got); got.pop_front()) {
        const tag_t& tag = got.front();
        for (; is_due(wanted) && wanted.front().offset < tag.offset; wanted.pop_front())
            note_unmatched(wanted.front());
        auto match = wanted.begin();
        while (match != wanted.end() && match->offset == tag.offset &&
               !(pmt::equal(match->key, tag.key) && pmt::equal(match->value, tag.value)))
            ++match;
        if (match != wanted.end() && match->offset == tag.offset)
            wanted.erase(match);
        else
            note_unmatched(tag);
    }
    for (; is_due(wanted); wanted.pop_front())
        note_unmatched(wanted.front());
}

} // namespace gr::gpudsp
