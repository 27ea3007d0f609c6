#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <mutex>
#include <thread>

namespace gr::gpudsp {

/// Counts the time in which none of a group of blocks computes or waits for its device.
class idle_clock {
public:
    using duration = std::chrono::duration<double>;

    /// Tests give it simulated time, and a machine of their choice.
    explicit idle_clock(
        std::function<duration()> now =
            [] { return duration(std::chrono::steady_clock::now().time_since_epoch()); },
        unsigned cores = std::thread::hardware_concurrency())
        : d_now(std::move(now)), d_call_cost(duration(100e-6) / std::max(cores, 1U)),
          d_last(d_now())
    {
    }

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

    /// Moves on to `time` if it is behind, because something else is known to have set the pace.
    void catch_up(double time)
    {
        const std::lock_guard lock(d_mutex);
        d_idle = std::max(d_idle, duration(time));
    }

    /// Allows for what the scheduler spends on a call, which no block sees. With thousands of
    /// blocks that is most of the time, and only longer calls can cure it.
    void count_call()
    {
        constexpr duration longest_round{0.1};
        const std::lock_guard lock(d_mutex);
        d_owed = std::min(d_owed + d_call_cost, longest_round);
    }

private:
    double advance(int newly_busy)
    {
        const std::lock_guard lock(d_mutex);
        const duration now = d_now();
        if (d_busy == 0) {
            const duration elapsed = now - d_last, paid = std::min(elapsed, d_owed);
            d_idle += elapsed - paid;
            d_owed -= paid;
        }
        d_last = now;
        d_busy += newly_busy;
        return d_idle.count();
    }

    std::function<duration()> d_now;
    duration d_call_cost, d_last;
    std::mutex d_mutex;
    int d_busy = 0;
    duration d_idle{0}, d_owed{0};
};

} // namespace gr::gpudsp
