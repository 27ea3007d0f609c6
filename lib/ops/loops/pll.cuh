#pragma once

#include "ops/loops/sample_loop.cuh"

namespace gr::gpudsp {
namespace maths {

enum class pll_output { reference, frequency, carrier };

template <pll_output Output>
struct pll_rule : oscillator_loop {
    struct state : oscillator_state {
        float lock = 0; ///< the mean of the input's part that is in phase
    };
    using sample = cf32;
    using result = std::conditional_t<Output == pll_output::frequency, float, cf32>;
    using measurement = float;
    // The lock detector is linear, and does not act on the loop.
    static constexpr bool is_periodic = true, shifts_freely = true;

    float lock_threshold = 0;
    bool has_squelch = false;

    GPUDSP_HD bool is_locked(const state& now) const { return fabsf(now.lock) > lock_threshold; }
    GPUDSP_HD static float measure(cf32 x) { return argument_of(x); }
    GPUDSP_HD float step(state& now, [[maybe_unused]] cf32 x, float angle) const
    {
        const float phase = now.phase, frequency = now.frequency, error = angle - phase;
        advance(now, error > whole_turn / 2    ? error - whole_turn
                     : error < -whole_turn / 2 ? error + whole_turn
                                               : error);
        if constexpr (Output == pll_output::carrier) {
            now.lock += alpha * (turned(x, -phase).re - now.lock);
            return has_squelch && !is_locked(now) ? muted : phase;
        }
        return Output == pll_output::frequency ? frequency : phase;
    }
    /// In silence, the whole state decays towards 0.
    void leave_denormals(state& now) const
    {
        if (fabsf(now.phase) + fabsf(now.frequency) < faintest)
            now.phase = now.frequency = 0;
        if (fabsf(now.lock) < faintest && lingers(now.lock))
            now.lock = faintest;
    }
    GPUDSP_HD void write_state(const state&, cf32, int64_t, int64_t) const {}
    GPUDSP_HD static result finish([[maybe_unused]] cf32 x, float steering)
    {
        if constexpr (Output == pll_output::frequency) {
            return steering;
        } else if constexpr (Output == pll_output::reference) {
            return turned({1, 0}, steering);
        } else {
            const cf32 y = turned(x, -steering);
            return {steering == muted ? 0 : y.re, steering == muted ? 0 : y.im};
        }
    }

    GPUDSP_HD state_gap gap(const state& from, const state& to) const
    {
        return {oscillator_loop::gap(from, to).seen, to.lock - from.lock};
    }
    GPUDSP_HD void shift(state& now, double by) const
    {
        const float shifted = now.lock + float(by);
        now.lock = shifted == 0 && lingers(now.lock) ? faintest : shifted;
    }
    float shift_gain(int64_t items) const { return float(std::pow(1.0 - alpha, items)); }

private:
    static constexpr float muted = FLT_MAX; // no phase is so large
    static constexpr float faintest = 1e-25f;

    /// Stock's mean never decays all the way, unless its loop is very wide. So it stays locked at a
    /// threshold of 0.
    GPUDSP_HD bool lingers(float lock) const { return lock != 0 && alpha <= 0.5f; }
};

} // namespace maths

template <maths::pll_output Output>
class pll_op final : public oscillator_op<sample_loop<maths::pll_rule<Output>>> {
public:
    pll_op(const std::string& name, int64_t vlen, const std::string& device)
        : pll_op::oscillator_op(
              stream_shape<cf32, typename maths::pll_rule<Output>::result>(name, vlen), vlen,
              device)
    {
    }
};

} // namespace gr::gpudsp
