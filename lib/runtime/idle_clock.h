#pragma once

#include <chrono>
#include <mutex>

namespace gr::gpudsp {

/// Counts the time in which none of a group of blocks computes or waits for its device.
class idle_clock {
public:
    /// Stops the clock while it lives.
    class busy {
    public:
        explicit busy(idle_clock& clock) : d_clock(clock) { d_clock.advance(1); }
        ~busy() { d_clock.advance(-1); }
        busy(const busy&) = delete;
        busy& operator=(const busy&) = delete;

    private:
        idle_clock& d_clock;
    };

    double seconds() { return advance(0); }

private:
    double advance(int newly_busy)
    {
        const std::lock_guard lock(d_mutex);
        const auto now = std::chrono::steady_clock::now();
        if (d_busy == 0)
            d_idle += now - d_last;
        d_last = now;
        d_busy += newly_busy;
        return d_idle.count();
    }

    std::mutex d_mutex;
    int d_busy = 0;
    std::chrono::steady_clock::time_point d_last = std::chrono::steady_clock::now();
    std::chrono::duration<double> d_idle{0};
};

} // namespace gr::gpudsp
