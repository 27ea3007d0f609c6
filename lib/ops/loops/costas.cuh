#pragma once

#include "ops/loops/sample_loop.cuh"

namespace gr::gpudsp {
namespace maths {

/// In polar form each detector is a size times the sine of the angle from the nearest symbol. Only
/// that sine has to wait for the loop's phase.
struct costas_rule : oscillator_loop {
    using state = oscillator_state;
    using sample = cf32;
    using result = cf32;
    struct measurement {
        float periods; ///< the angle from a symbol, in periods of the S-curve
        float size;
#ifdef __CUDA_ARCH__
        __device__ friend measurement shuffled(measurement own, int place)
        {
            return {gpudsp::shuffled(own.periods, place), gpudsp::shuffled(own.size, place)};
        }
#endif
    };
    static constexpr bool is_periodic = true;

    int order = 2;
    bool uses_snr = false;
    float noise = 1;

    void set_order(int symbols)
    {
        order = symbols;
        period = whole_turn / float(order);
        periods_a_radian = float(order / (2 * pi));
        // Taylor's series, which is long enough for order 2's whole turn.
        const double radians = order == 2 ? 2 * pi : 2 * pi / order;
        double term = radians * (order == 2 ? 0.5 : 1 / std::cos(pi / order));
        for (int i = 0; i < terms; i++) {
            sine[i] = float(term);
            term *= -radians * radians / ((2 * i + 2) * (2 * i + 3));
        }
    }

    GPUDSP_HD measurement measure(cf32 x) const
    {
        // Stock takes a part that is 0 for a negative one, which decides where the loop locks.
        constexpr float hair = 4e-7f;
        const float nudge =
            (x.im == 0 ? -copysignf(hair, x.re) : 0) + (x.re == 0 ? copysignf(hair, x.im) : 0);
        const float periods = (argument_of(x) + nudge) * periods_a_radian;
        const float size = sample_size(x);
        return {order == 2 ? periods : periods - 0.5f, order == 2 ? size * size : size};
    }

    GPUDSP_HD float step(state& now, cf32 x, measurement measured) const
    {
        const float phase = now.phase;
        const float error = uses_snr ? soft_error(turned(x, -phase)) : hard_error(measured, phase);
        advance(now, clipped(error, 1));
        return phase;
    }
    GPUDSP_HD void write_state(const state& now, cf32 /*x*/, int64_t item, int64_t lane) const
    {
        ports.put(1, item, lane, now.frequency);
        ports.put(2, item, lane, now.phase);
        ports.put(3, item, lane, now.error);
    }
    GPUDSP_HD static cf32 finish(cf32 x, float phase) { return turned(x, -phase); }

    static constexpr int terms = 9;
    float periods_a_radian = 0, sine[terms] = {};

private:
    GPUDSP_HD float hard_error(measurement measured, float phase) const
    {
        const float periods = measured.periods - phase * periods_a_radian;
        const float v = periods - nearest_whole(periods), v2 = v * v, v4 = v2 * v2;
        // Estrin's scheme, since the time is that of the longest chain.
        float series = (sine[0] + sine[1] * v2) + v4 * (sine[2] + sine[3] * v2);
#ifndef __CUDA_ARCH__ // where a branch would take longer
        if (order == 2)
#endif
            series +=
                v4 * v4 * ((sine[4] + sine[5] * v2) + v4 * (sine[6] + sine[7] * v2 + sine[8] * v4));
        return measured.size * v * series;
    }

    /// Stock reads it from 256 steps between -2 and 2.
    GPUDSP_HD static float stepped_tanh(float x)
    {
        if (x > 2 || x <= -2)
            return copysignf(1, x);
        return 1 - 2 / (1 + expf(minimum(floorf(128 + 64 * x), 255.f) * (8 / 255.f) - 4));
    }
    GPUDSP_HD float soft_error(cf32 y) const
    {
        const float snr = power(y) / noise, from_real = stepped_tanh(snr * y.re) * y.im;
        if (order == 2)
            return from_real;
        const float from_imaginary = stepped_tanh(snr * y.im) * y.re;
        const float squash = order == 8 ? 0.41421356f : 1;
        return fabsf(y.re) >= fabsf(y.im) ? from_real - squash * from_imaginary
                                          : squash * from_real - from_imaginary;
    }
};

} // namespace maths

class costas_op final : public oscillator_op<sample_loop<maths::costas_rule>> {
public:
    costas_op(const std::string& name, int64_t order, bool uses_snr, int64_t vlen,
              const std::string& device)
        : oscillator_op(loop_shape<cf32, cf32>(name, vlen, {"rf32", "rf32", "rf32"}), vlen, device,
                        reading_tags())
    {
        checks(name).that(order == 2 || order == 4 || order == 8, "order", order, "2, 4 or 8");
        loop.set_order(int(order));
        loop.uses_snr = uses_snr;
        loop.max_frequency = 1;
        loop.min_frequency = -1;
    }

private:
    bool acts_on(const op_tag& tag) const override
    {
        return tag.key == "phase_est" && number_in(tag);
    }
    void act_on(const op_tag& tag) override { set_phase(float(*number_in(tag))); }
};

} // namespace gr::gpudsp
