#pragma once

// In a flowgraph, a twin also does what its stock block does because of GNU Radio's scheduler or
// its own rounding. On arrays there is no stock block to keep step with, so none of this applies.

#include "core/maths.h"

namespace gr::gpudsp {

/// The phase by which GNU Radio's rotator really turns each sample, when asked for `radians`.
using rotator_step_function = fixed_phase (*)(float radians);

struct stock_start {
    /// A start() puts zeros before a stock block's first input, and an unlock() does not.
    bool follows_unlock;
    /// Null where there is no stock oscillator to keep step with, so that ours may be exact.
    rotator_step_function rotator_step;
};

/// A twin's op that has more to imitate than its stock block's maths.
class stock_follower {
public:
    virtual ~stock_follower() = default;
    /// Called as each run of a flowgraph begins, with the op held.
    virtual void start_as_stock(const stock_start& how) = 0;
};

/// The inputs that a stock block sees through the scheduler's history. The oldest stays where it is
/// when their number changes. So a longer window skips outputs, and a shorter one lags for good.
class stock_window {
public:
    /// `declared` is the block's history() as the run starts. resize() must follow.
    void start(const stock_start& how, int64_t declared)
    {
        d_length = how.follows_unlock ? 1 : declared;
        d_lag = 0;
    }
    bool has_started() const { return d_length > 0; }

    /// How many inputs' outputs a new `length` skips, rounded up to a multiple of `frame`.
    int64_t discarded_for(int64_t length, int64_t frame) const
    {
        const int64_t lead = has_started() ? length - d_length - d_lag : 0;
        return divide_up(std::max<int64_t>(lead, 0), frame) * frame;
    }
    /// `discarded` is at least discarded_for(). Before the first start() it does nothing.
    void resize_with(int64_t length, int64_t discarded)
    {
        if (!has_started())
            return;
        d_lag += discarded + d_length - length;
        d_length = length;
    }
    /// Returns how many inputs' outputs to discard.
    int64_t resize(int64_t length, int64_t frame = 1)
    {
        const int64_t discarded = discarded_for(length, frame);
        resize_with(length, discarded);
        return discarded;
    }
    /// The inputs between the window's newest, and the one that its output belongs to.
    int64_t lag() const { return d_lag; }

private:
    int64_t d_length = 0, d_lag = 0;
};

} // namespace gr::gpudsp
