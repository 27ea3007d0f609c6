#pragma once

// What the solver needs to know of a tracking loop. A loop L is a plain struct of settings with:
//
//   state                          derived from loop_place
//   ports                          a loop_ports
//   run(state&, end, lane, writes) steps in order until the state's index reaches `end`
//   run_in_warp(state&, end, lane) the same for one of several lanes on a GPU; see lane_warp.cuh
//   gap(from, to)                  a state_gap
//   distance(from, to)             in tolerances, so that over 1 the states are different
//   move(state&, loop_offset)
//   probe(state)                   a loop_offset, small enough for the detector to be straight
//   response_items()               the input items in which a phase error falls by 1 / e
//
// A loop that is_periodic has an S-curve. These count its phase in periods of that curve:
//   guess(carried, index, turns)   the state with that phase at `index`
//   turns_at(state, index)
//   turns_an_item(state)

#include "core/maths.h"
#include "core/vector_loop.h"

namespace gr::gpudsp {

/// GCC then neither jams the loop around this into an inner one, which would undo that one's
/// vectors, nor turns the branch around it into a selection, which a loop's next step would wait
/// for.
GPUDSP_HD void keep_as_written()
{
#ifndef __CUDA_ARCH__
    asm volatile("");
#endif
}

constexpr int max_loop_outputs = 5;

struct loop_ports {
    const void* in;
    void* out[max_loop_outputs]; ///< null where it is not connected
    int64_t lanes;
    int64_t first_in, first_out; ///< the items that the pointers lead to
    int64_t room;                ///< the first output item that must not be written

    template <class S>
    GPUDSP_HD const S* input(int64_t item, int64_t lane) const
    {
        return static_cast<const S*>(in) + (item - first_in) * lanes + lane;
    }
    template <class S>
    GPUDSP_HD S* output(int port, int64_t item, int64_t lane) const
    {
        return static_cast<S*>(out[port]) + (item - first_out) * lanes + lane;
    }
    template <class S>
    GPUDSP_HD void put(int port, int64_t item, int64_t lane, S value) const
    {
        if (out[port])
            *output<S>(port, item, lane) = value;
    }
};

/// The next items in and out.
struct loop_place {
    int64_t index = 0, written = 0;
};

struct loop_offset {
    float phase, rate;
};

struct state_gap {
    /// The part that the detector sees, and the loop pulls in.
    loop_offset seen;
    /// The part that it does not, such as a Costas loop's quarter turns. The loop's shift() adds
    /// it.
    double unseen;
};

/// What most loops leave as it is.
struct loop_defaults {
    static constexpr bool is_periodic = false;
    /// Its state has past samples, which gap() leaves out.
    static constexpr bool has_history = false;
    /// Those are in a sample_ring named `ring`.
    static constexpr bool has_ring = false;
    /// A shifted start gives the same run, shifted, so that it need not be run again.
    static constexpr bool shifts_freely = false;

    loop_ports ports{};

    template <class State>
    GPUDSP_HD void shift(State& /*state*/, double /*by*/) const
    {
    }
    /// To halfway between two steps. Stretches that end there do not gain or lose a step when the
    /// path moves a little.
    template <class State>
    int64_t items_to_midstep(const State& /*now*/) const
    {
        return 0;
    }
    /// What is left of a shift after so many items.
    float shift_gain(int64_t /*items*/) const { return 1; }
    /// A CPU is many times slower on them. It calls this between batches of steps.
    template <class State>
    static void leave_denormals(State& /*state*/)
    {
    }
    /// The items that a step reads before and from its index, the items that it takes on average,
    /// and the most that it gives.
    int64_t margin() const { return 0; }
    int64_t reach() const { return 1; }
    double items_a_step() const { return 1; }
    GPUDSP_HD int outputs_a_step() const { return 1; }
};

/// The last samples of a stream, in memory that a state does not own.
struct sample_ring {
    cf32* first;
    int64_t stride;
    int length, oldest;

    GPUDSP_HD cf32& at(int place) const { return first[place * stride]; }
    GPUDSP_HD int after(int place) const { return place + 1 == length ? 0 : place + 1; }
    /// The place that is up to `length` after the oldest.
    GPUDSP_HD int place_of(int newer) const
    {
        return oldest + newer - (oldest + newer >= length ? length : 0);
    }
    GPUDSP_HD sample_ring copied_to(cf32* other, int64_t other_stride) const
    {
        const sample_ring copy{other, other_stride, length, oldest};
        for (int place = 0; place < length; place++)
            copy.at(place) = at(place);
        return copy;
    }
};

/// As rintf() for a size below 2^22, in less than half of its time on a GPU.
GPUDSP_HD float nearest_whole(float value)
{
    constexpr float without_a_fraction = 0x1.8p23f;
    return value + without_a_fraction - without_a_fraction;
}

/// `value` less the nearest multiple of `period`.
GPUDSP_HD float wrapped(float value, float period)
{
    return value - period * rintf(value * (1 / period));
}

/// GNU Radio's limiter, which gives 0 for a value that swamps the limit.
GPUDSP_HD float clipped(float value, float limit)
{
    return fabsf(value) < limit ? value : 0.5f * (fabsf(value + limit) - fabsf(value - limit));
}

GPUDSP_HD float clamped(float value, float lowest, float highest)
{
    return value > highest ? highest : value < lowest ? lowest : value;
}

/// As clamped(), and quicker if the value is seldom at a limit.
GPUDSP_HD float seldom_clamped(float value, float lowest, float highest)
{
    if (value >= lowest && value <= highest)
        return value;
    keep_as_written();
    return clamped(value, lowest, highest);
}

/// Stock's clocks fail at an error that is not finite.
GPUDSP_HD float finite_or_zero(float error)
{
    if (fabsf(error) <= FLT_MAX)
        return error;
    keep_as_written();
    return 0;
}

} // namespace gr::gpudsp
