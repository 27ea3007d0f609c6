#include "ops/streams/lane_delays.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

constexpr int64_t max_held_bytes = int64_t(1) << 32; // of each stream

template <class Word>
struct delayed_word {
    const Word *in, *ring;
    const int* delays;
    int64_t words, ring_items, oldest;
    detail::divider words_in_lane;

    GPUDSP_HD Word operator()(int64_t item, int64_t word) const
    {
        const int64_t from = item - delays[words_in_lane.quotient(word)], held = oldest + from;
        const Word* row =
            from >= 0 ? in + from * words : ring + (held < 0 ? held + ring_items : held) * words;
        return row[word];
    }
};

} // namespace

device_array<char> lane_delays::empty_ring(int64_t items) const
{
    const int64_t bytes = items * d_owner.shape().inputs[0].item_bytes();
    device_array<char> ring;
    d_owner.queue().zero(ring.reserve(d_owner.device(), bytes), bytes);
    return ring;
}

void lane_delays::set(const std::vector<int64_t>& delays)
{
    const checks check(d_owner.shape().name);
    const int64_t bytes = d_owner.shape().inputs[0].item_bytes(), lanes = int64_t(delays.size());
    check.that(lanes > 0 && bytes % lanes == 0, "the number of delays", lanes,
               text("one that divides an item's ", bytes, " bytes"));
    for (int64_t lane = 0; lane < lanes; lane++)
        check.range(text("delay[", lane, "]"), delays[lane], 0,
                    std::min(max_frame_items, max_held_bytes / bytes));
    const int64_t longest = *std::max_element(delays.begin(), delays.end());

    if (const int64_t items = std::max<int64_t>(longest, 1); items > d_ring_items) {
        std::vector<device_array<char>> longer;
        for (const device_array<char>& ring : d_rings) { // zeros go in before the oldest item
            char* to = longer.emplace_back(empty_ring(items)).get();
            const int64_t newer = d_oldest * bytes, older = d_ring_items * bytes - newer;
            d_owner.queue().copy(to, ring.get(), newer);
            d_owner.queue().copy(to + items * bytes - older, ring.get() + newer, older);
        }
        d_owner.queue().finish();
        d_rings = std::move(longer);
        d_ring_items = items;
    }
    d_delays.assign(d_owner, std::vector<int>(delays.begin(), delays.end()));
    d_lanes = lanes;
    d_longest = longest;
}

void lane_delays::drop()
{
    d_rings.clear();
    d_lanes = d_longest = d_ring_items = d_oldest = 0;
}

void lane_delays::restart()
{
    for (const device_array<char>& ring : d_rings)
        d_owner.queue().zero(ring.get(), d_ring_items * d_owner.shape().inputs[0].item_bytes());
}

void lane_delays::process(const op_call& call)
{
    queue& on = d_owner.queue();
    while (d_rings.size() < call.outputs.size())
        d_rings.push_back(empty_ring(d_ring_items));
    const int64_t bytes = d_owner.shape().inputs[0].item_bytes(), lane_bytes = bytes / d_lanes;
    const int64_t kept = std::min(call.items, d_ring_items);
    const int64_t before_wrap = std::min(kept, d_ring_items - d_oldest);
    for (size_t port = 0; port < call.outputs.size(); port++) {
        char* const ring = d_rings[port].get();
        const auto delay_by = [&](auto word) {
            using Word = decltype(word);
            constexpr int64_t size = sizeof(Word);
            generate(on, call.out<Word>(port), call.items, bytes / size,
                     delayed_word<Word>{call.in<Word>(port), reinterpret_cast<const Word*>(ring),
                                        d_delays.get(), bytes / size, d_ring_items, d_oldest,
                                        detail::divider(lane_bytes / size)});
        };
        const auto offsets =
            uintptr_t(call.inputs[port]) | uintptr_t(call.outputs[port]) | lane_bytes;
        if (offsets % 8 == 0)
            delay_by(uint64_t{});
        else if (offsets % 4 == 0)
            delay_by(uint32_t{});
        else
            delay_by(uint8_t{});
        const char* newest = call.in<char>(port) + (call.items - kept) * bytes;
        on.copy(ring + d_oldest * bytes, newest, before_wrap * bytes);
        on.copy(ring, newest + before_wrap * bytes, (kept - before_wrap) * bytes);
    }
    d_oldest = (d_oldest + kept) % d_ring_items;
}

} // namespace gr::gpudsp
