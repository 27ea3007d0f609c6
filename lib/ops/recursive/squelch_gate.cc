#include "ops/recursive/squelch_gate.h"

#include <utility>

namespace gr::gpudsp {
namespace {

/// The first sample from `from` on that is as `is_loud` says, or else `samples`.
int next_sample(const std::vector<squelch_gate::loud_bits>& loud, bool is_loud, int from,
                int samples)
{
    constexpr int width = squelch_gate::samples_in_word;
    for (; from < samples; from += width - from % width)
        if (const auto matches =
                (is_loud ? loud[from / width] : ~loud[from / width]) >> from % width)
            return std::min(from + __builtin_ctzll(matches), samples);
    return samples;
}

} // namespace

void squelch_gate::advance(const std::vector<loud_bits>& loud, int samples, bool makes_tags)
{
    envelope.clear();
    tags.clear();
    outputs = 0;
    int now = 0;
    const auto begin_piece = [&](int level, int slope = 0) {
        envelope.push_back({outputs, now - outputs, level, slope});
    };
    const auto pass = [&](int count) { outputs += count, now += count; };
    const auto mute = [&](int count) { outputs += drops ? 0 : count, now += count; };
    const auto tag = [&](const char* key) {
        if (makes_tags)
            tags.push_back({outputs, key, {}});
    };
    const auto finish_opening = [&] {
        d_phase = phase::open;
        d_has_just_opened = true;
    };
    const auto finish_closing = [&] {
        d_phase = phase::closed;
        tag("squelch_eob");
        mute(1);
    };

    // A ramp begins at the sample after a crossing, and always runs to its end.
    begin_piece(d_phase == phase::open ? full_level() : 0);
    while (now < samples) {
        if (d_phase == phase::closed) {
            d_level = 0;
            mute(next_sample(loud, true, now, samples) - now);
            if (now == samples)
                break;
            if (ramp == 0 || drops)
                begin_piece(ramp == 0 ? full_level() : 0);
            ramp == 0 ? finish_opening() : void(d_phase = phase::opening);
            pass(1);
        } else if (d_phase == phase::open) {
            d_level = ramp;
            if (std::exchange(d_has_just_opened, false))
                tag("squelch_sob");
            pass(next_sample(loud, false, now, samples) - now);
            if (now == samples)
                break;
            d_phase = phase::closing;
            if (ramp == 0 && !drops)
                begin_piece(0);
            ramp == 0 ? finish_closing() : pass(1);
        } else {
            const int slope = d_phase == phase::opening ? 1 : -1, end = slope > 0 ? ramp : 0;
            d_level = std::min(d_level, ramp); // set_ramp() may have shortened it
            const int steps = std::min(std::abs(end - d_level), samples - now);
            const bool ends = d_level + slope * steps == end;
            begin_piece(d_level + slope, slope);
            pass(ends && slope < 0 ? std::max(steps - 1, 0) : steps);
            d_level += slope * steps;
            if (ends)
                slope > 0 ? finish_opening() : finish_closing();
        }
    }
}

} // namespace gr::gpudsp
