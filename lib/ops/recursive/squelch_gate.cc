#include "ops/recursive/squelch_gate.h"

#include <algorithm>
#include <utility>

namespace gr::gpudsp {

squelch_gate::effects squelch_gate::advance(const std::vector<crossing>& crossings, int64_t samples)
{
    effects all;
    const auto finish_opening = [&] {
        d_phase = phase::open;
        d_has_just_opened = true;
    };
    const auto finish_closing = [&](int64_t sample) {
        d_phase = phase::closed;
        all.tags.push_back({sample, "squelch_eob", {}});
    };
    size_t next = 0;
    for (int64_t now = 0; now < samples;) {
        while (next < crossings.size() && crossings[next].sample <= now)
            next++;
        const bool is_loud = crossings[next - 1].is_loud;
        const int64_t steady_until = next < crossings.size() ? crossings[next].sample : samples;

        // A ramp begins at the sample after the crossing, and always runs to its end.
        if (d_phase == phase::closed) {
            d_level = 0;
            all.envelope.push_back({now, 0, 0});
            if (is_loud && ramp == 0)
                finish_opening();
            else if (is_loud)
                d_phase = phase::opening;
            now = is_loud ? now + 1 : steady_until;
        } else if (d_phase == phase::open) {
            d_level = ramp;
            all.envelope.push_back({now, ramp, 0});
            if (std::exchange(d_has_just_opened, false))
                all.tags.push_back({now, "squelch_sob", {}});
            if (!is_loud && ramp == 0)
                finish_closing(now);
            else if (!is_loud)
                d_phase = phase::closing;
            now = is_loud ? steady_until : now + 1;
        } else {
            const int slope = d_phase == phase::opening ? 1 : -1, end = slope > 0 ? ramp : 0;
            d_level = std::min(d_level, ramp); // set_ramp() may have shortened it
            const auto steps = int(std::min<int64_t>(std::abs(end - d_level), samples - now));
            all.envelope.push_back({now, d_level + slope, slope});
            d_level += slope * steps;
            now += steps;
            if (d_level == end)
                slope > 0 ? finish_opening() : finish_closing(std::max<int64_t>(now - 1, 0));
        }
    }
    return all;
}

} // namespace gr::gpudsp
