#pragma once

#include "core/stream_observer.h"
#include "ops/streams/passing.h"

#include <chrono>

namespace gr::gpudsp {

/// Passes each item on once the clock has reached its time. It never sleeps: until then it
/// declines, and the adapter asks again.
class throttle_op final : public pass_through, public stream_observer {
public:
    /// Items a second. Below it, calls of stock size keep up, and a long queue would be heard.
    static constexpr double slowest_with_long_calls = 1e8;

    throttle_op(const std::string& name, int64_t itemsize, double rate, bool ignores_tags,
                const std::string& device)
        : pass_through(name, itemsize, 1, 1, device, traits_for(ignores_tags))
    {
        set_rate(rate);
    }

    double rate() const { return d_rate; }
    void set_rate(double rate)
    {
        checks(shape().name).positive("the sample rate", rate);
        d_rate = rate;
        on_restart();
    }
    /// 0 means no limit.
    void set_max_chunk(int64_t items) { d_max_chunk = items; }

private:
    using clock = std::chrono::steady_clock;

    static op_traits traits_for(bool ignores_tags)
    {
        op_traits traits;
        traits.reads_tags = !ignores_tags;
        return traits;
    }

    bool observes_its_input() const override
    {
        return traits().reads_tags || d_rate < slowest_with_long_calls;
    }
    bool is_live() const override
    {
        constexpr double beyond_any_feed = 1e10;
        return traits().reads_tags || d_rate < beyond_any_feed;
    }
    void on_restart() override
    {
        d_began = clock::now();
        d_passed = 0;
    }
    int64_t ready(int64_t wanted) override
    {
        if (queue().is_dry_run())
            return wanted;
        // Shorter chunks would cost more calls, and longer ones would come in jerks.
        constexpr double chunk_seconds = 0.005;
        const double chunk = std::min({double(wanted), std::max(d_rate * chunk_seconds, 1.0),
                                       d_max_chunk > 0 ? double(d_max_chunk) : HUGE_VAL});
        const double due =
            d_rate * std::chrono::duration<double>(clock::now() - d_began).count() - d_passed;
        return due < chunk ? 0 : int64_t(std::min(due, double(wanted)));
    }
    op_counts work(const op_offer& offer) override
    {
        for (const op_tag& tag : offer.tags) {
            if (tag.key != "rx_rate")
                continue;
            if (const auto* real = std::get_if<double>(&tag.value))
                set_rate(*real);
            else if (const auto* whole = std::get_if<int64_t>(&tag.value))
                set_rate(double(*whole));
        }
        d_passed += double(offer.available[0]);
        return op::work(offer);
    }

    std::atomic<double> d_rate{1};
    int64_t d_max_chunk = 0;
    clock::time_point d_began;
    double d_passed = 0; ///< since then
};

} // namespace gr::gpudsp
