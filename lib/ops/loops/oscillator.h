#pragma once

// The oscillator and second-order filter that the carrier loops share. They work in single
// precision, as stock's do, because a narrow loop's result depends on how its frequency rounds.

#include "core/checks.h"
#include "ops/loops/loop.h"

namespace gr::gpudsp {

constexpr float whole_turn = float(2 * pi);

struct oscillator_state : loop_place {
    float phase = 0, frequency = 0; ///< in radians, and in radians a sample
    float error = 0;                ///< the detector's last
};

/// Into stock's range, which is a whole turn either way.
GPUDSP_HD float within_a_turn(float phase)
{
    constexpr auto excess = float(double(whole_turn) - 2 * pi);
#ifdef __CUDA_ARCH__
    // A branch would take longer. Beyond the limit a float no longer tells an angle.
    constexpr float limit = 0x1p22f;
    const float without_a_fraction = copysignf(0x1p23f, phase);
    const float turns = __fmaf_rz(phase, 1 / whole_turn, without_a_fraction) - without_a_fraction;
    return fmaf(turns, excess, fmaf(turns, -whole_turn, phase)) * float(fabsf(phase) < limit);
#else
    if (!(fabsf(phase) >= whole_turn))
        return phase;
    if (fabsf(phase) >= 2 * whole_turn)
        return fmodf(phase, whole_turn);
    return phase > 0 ? phase - whole_turn + excess : phase + whole_turn - excess;
#endif
}

/// x exp(j radians), within a few turns. A loop waits for it at each sample, so the steps that
/// depend on each other are few.
GPUDSP_HD cf32 turned(cf32 x, float radians)
{
    constexpr auto quarter = float(pi / 2), excess = float(double(quarter) - pi / 2);
    const float quarters = nearest_whole(radians * (1 / quarter));
    const float a = fmaf(quarters, excess, fmaf(quarters, -quarter, radians)), a2 = a * a,
                a4 = a2 * a2;
    const float sine =
        (a + a * a2 * (-1 / 6.f)) + a * a4 * (1 / 120.f + a2 * (-1 / 5040.f) + a4 * (1 / 362880.f));
    const float cosine =
        (1 + a2 * (-1 / 2.f)) + a4 * (1 / 24.f + a2 * (-1 / 720.f) + a4 * (1 / 40320.f));
    // The rest is a turn by -2 to 2 quarters, whose cosine and sine are 0 or 1 in size.
    const float rest = quarters - 4 * nearest_whole(0.25f * quarters), size = fabsf(rest);
    return x * cf32{1 - size, rest * (2 - size)} * cf32{cosine, sine};
}

struct oscillator_loop : loop_defaults {
    float alpha = 0, beta = 0, max_frequency = 0, min_frequency = 0;
    float period = whole_turn; ///< of the detector's S-curve

    GPUDSP_HD void steer(oscillator_state& state, float error) const
    {
        state.frequency += beta * error;
        state.phase = state.phase + state.frequency + alpha * error;
    }
    GPUDSP_HD void limit(oscillator_state& state) const
    {
        state.frequency = clamped(state.frequency, min_frequency, max_frequency);
    }
    GPUDSP_HD void advance(oscillator_state& state, float error) const
    {
        steer(state, error);
        state.phase = within_a_turn(state.phase);
        limit(state);
        state.error = error;
    }

    GPUDSP_HD float response_items() const { return 2 / alpha; }
    GPUDSP_HD state_gap gap(const oscillator_state& from, const oscillator_state& to) const
    {
        const float angle = to.phase - from.phase, seen = wrapped(angle, period);
        return {{seen, to.frequency - from.frequency}, rintf((angle - seen) / period)};
    }
    GPUDSP_HD float distance(const oscillator_state& from, const oscillator_state& to) const
    {
        // Beyond that, a last bit of the frequency builds up in the phase for the loop's memory.
        constexpr float finest_phase = 2e-5f;
        const float memory = response_items();
        return (fabsf(wrapped(to.phase - from.phase, whole_turn)) +
                memory * fabsf(to.frequency - from.frequency)) /
               (finest_phase + 2 * FLT_EPSILON * fabsf(from.frequency) * memory);
    }
    GPUDSP_HD void move(oscillator_state& state, loop_offset by) const
    {
        state.phase = within_a_turn(state.phase + by.phase);
        state.frequency += by.rate;
        limit(state);
    }
    GPUDSP_HD void shift(oscillator_state& state, double periods) const
    {
        const float in_a_turn = rintf(whole_turn / period);
        state.phase = within_a_turn(state.phase + period * fmodf(float(periods), in_a_turn));
    }
    GPUDSP_HD loop_offset probe(const oscillator_state& /*state*/) const
    {
        const float phase = period / 32;
        return {phase, phase / maximum(response_items(), 16.f)};
    }
    template <class State>
    GPUDSP_HD State guess(State carried, int64_t index, float turns) const
    {
        carried.index = carried.written = index;
        carried.phase = turns * period;
        return carried;
    }
    GPUDSP_HD float turns_at(const oscillator_state& state, int64_t /*index*/) const
    {
        return state.phase / period;
    }
    double turns_an_item(const oscillator_state& state) const { return state.frequency / period; }
};

/// The two numbers from which a loop's gains follow.
struct loop_design {
    float bandwidth = 0, damping = 0.70710678f;

    template <class Loop>
    void set_gains_of(Loop& loop) const
    {
        const auto scale = float(1.0 + 2.0 * damping * bandwidth + bandwidth * bandwidth);
        loop.alpha = 4 * damping * bandwidth / scale;
        loop.beta = 4 * bandwidth * bandwidth / scale;
    }
};

} // namespace gr::gpudsp
