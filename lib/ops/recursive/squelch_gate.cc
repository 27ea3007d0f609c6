#include "ops/recursive/squelch_gate.h"

#include <algorithm>
#include <utility>

namespace gr::gpudsp {

squelch_gate::effects squelch_gate::advance(const std::vector<crossing>& crossings, int64_t samples)
{
    effects all;
    int64_t now = 0;
    const auto pass = [&](int64_t count, int level, int slope = 0) {
        if (count > 0)
            all.envelope.push_back({all.outputs, now - all.outputs, level, slope});
        all.outputs += count;
        now += count;
    };
    const auto mute = [&](int64_t count) { drops ? void(now += count) : pass(count, 0); };
    const auto finish_opening = [&] {
        d_phase = phase::open;
        d_has_just_opened = true;
    };
    const auto finish_closing = [&] {
        d_phase = phase::closed;
        all.tags.push_back({all.outputs, "squelch_eob", {}});
        mute(1);
    };
    for (size_t next = 0; now < samples;) {
        while (next < crossings.size() && crossings[next].sample <= now)
            next++;
        const bool is_loud = crossings[next - 1].is_loud;
        const int64_t steady = (next < crossings.size() ? crossings[next].sample : samples) - now;

        // A ramp begins at the sample after the crossing, and always runs to its end.
        if (d_phase == phase::closed) {
            d_level = 0;
            if (is_loud && ramp == 0)
                finish_opening();
            else if (is_loud)
                d_phase = phase::opening;
            is_loud ? pass(1, ramp == 0 ? full_level() : 0) : mute(steady);
        } else if (d_phase == phase::open) {
            d_level = ramp;
            if (std::exchange(d_has_just_opened, false))
                all.tags.push_back({all.outputs, "squelch_sob", {}});
            if (!is_loud)
                d_phase = phase::closing;
            !is_loud&& ramp == 0 ? finish_closing() : pass(is_loud ? steady : 1, full_level());
        } else {
            const int slope = d_phase == phase::opening ? 1 : -1, end = slope > 0 ? ramp : 0;
            d_level = std::min(d_level, ramp); // set_ramp() may have shortened it
            const auto steps = int(std::min<int64_t>(std::abs(end - d_level), samples - now));
            const bool ends = d_level + slope * steps == end;
            pass(ends && slope < 0 ? std::max(steps - 1, 0) : steps, d_level + slope, slope);
            d_level += slope * steps;
            if (ends)
                slope > 0 ? finish_opening() : finish_closing();
        }
    }
    return all;
}

} // namespace gr::gpudsp
