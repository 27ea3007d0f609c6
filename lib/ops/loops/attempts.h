#pragma once

#include <algorithm>
#include <cstdint>

namespace gr::gpudsp {

/// When a loop is worth solving in parallel, and over how many steps. In noise no path settles, so
/// after each failure the loop goes on in order for twice as long.
class attempt_schedule {
public:
    /// An attempt takes about a millisecond, as so many steps do on the host.
    static constexpr int64_t min_steps = 1 << 15;

    /// The steps to try now, of those that are `available`; or 0.
    int64_t steps_to_try(int64_t available) const
    {
        if (d_pause > 0 || available < min_steps)
            return 0;
        return available < d_window + min_steps ? available : d_window;
    }
    int64_t pause() const { return d_pause; }
    void note_steps_in_order(int64_t steps) { d_pause = std::max<int64_t>(d_pause - steps, 0); }

    void note_attempt(int64_t tried, int64_t settled)
    {
        if (settled == tried) {
            d_window = std::clamp(8 * tried, d_window, max_window);
            d_next_pause = shortest_pause;
            return;
        }
        d_window = std::clamp(2 * settled, first_window, max_window);
        d_pause = settled >= 2 * min_steps ? shortest_pause : d_next_pause;
        d_next_pause = std::min(2 * d_pause, longest_pause);
    }

private:
    static constexpr int64_t first_window = 1 << 17, max_window = 1 << 24;
    static constexpr int64_t shortest_pause = 1 << 13, longest_pause = 1 << 21;

    // A new loop has yet to lock.
    int64_t d_pause = shortest_pause, d_next_pause = 2 * shortest_pause, d_window = first_window;
};

} // namespace gr::gpudsp
