#pragma once

// The automatic gain control, and the frequency modulator.

#include "core/scan.cuh"

namespace gr::gpudsp {
namespace maths {

/// The exact root has a branch, after which a lone GPU thread could not work ahead.
GPUDSP_HD float branchless_root(float value)
{
#ifdef __CUDA_ARCH__
    asm("sqrt.approx.f32 %0, %0;" : "+f"(value));
    return value;
#else
    return sqrtf(value);
#endif
}

/// gain <- min(gain + rate (reference - |gain x|), max_gain). While the gain stays at or above 0
/// and no sample overshoots, that is min(a gain + c, m) with a >= 0. While it stays below 0, as
/// after an impulse, it is (gain + lift) / shrink. Both kinds of map compose.
template <class S>
struct gain_control {
    using state = double;
    using input = S;
    using output = S;
    struct map {
        double slope; ///< below 0 once a sample has overshot
        double offset, ceiling;
        double lift, shrink;
    };

    struct run_map {
        float leak = 0; ///< 1 - slope, which keeps its precision when the slope is near 1
        float slope = 1, offset = 0, ceiling = FLT_MAX;
        float growth = 0, grown_offset = 0; ///< a gain below 0 becomes (1 + growth) gain + this
    };
    using run_state = float;

    const S* in;
    double rate, reference, ceiling;
    float run_rate, run_pull, run_ceiling; ///< see narrow_settings()

    void narrow_settings()
    {
        run_rate = float(rate);
        run_pull = float(rate * reference);
        run_ceiling = float(std::min<double>(ceiling, FLT_MAX));
    }

    GPUDSP_HD static float size_of(S x)
    {
        if constexpr (is_complex<S>)
            return branchless_root(power(x));
        else
            return fabsf(x);
    }
    GPUDSP_HD S load(int64_t index) const { return in[index]; }
    GPUDSP_HD S step(double& gain, S x, int64_t /*index*/) const
    {
        const S scaled = float(gain) * x;
        gain = minimum(gain + rate * reference - rate * size_of(x) * fabs(gain), ceiling);
        return scaled;
    }
    /// 1 / (1 + growth), without a division in double precision.
    GPUDSP_HD static double shrink_for(float growth)
    {
        return growth < 1 ? 1 - double(growth / (1 + growth)) : 1 / (1 + growth);
    }
    /// Stock's gain never comes back from an overflow or a NaN.
    GPUDSP_HD static bool has_diverged(double gain) { return !(gain > -FLT_MAX); }

    GPUDSP_HD map identity() const { return {1, 0, DBL_MAX, 0, 1}; }
    GPUDSP_HD map then(map so_far, S x) const
    {
        const double leak = rate * size_of(x), shrink = shrink_for(float(leak));
        return compose(so_far,
                       {1 - leak, rate * reference, ceiling, rate * reference * shrink, shrink});
    }
    GPUDSP_HD map compose(map first, map second) const
    {
        return {first.slope < 0 || second.slope < 0 ? -1 : first.slope * second.slope,
                second.slope * first.offset + second.offset,
                minimum(second.slope * first.ceiling + second.offset, second.ceiling),
                first.lift + first.shrink * second.lift, first.shrink * second.shrink};
    }
    GPUDSP_HD double apply(map of, double gain) const
    {
        if (gain >= 0)
            return minimum(of.slope * gain + of.offset, of.ceiling);
        return has_diverged(gain) ? gain : (gain + of.lift) / of.shrink;
    }
    /// Neither map could take the gain across 0 and back, so its end tells whether it has crossed.
    GPUDSP_HD bool holds(map of, double gain) const
    {
        const bool keeps_sign =
            gain >= 0 ? !(of.slope < 0 || apply(of, gain) < 0) : gain + of.lift < 0;
        return (keeps_sign && rate >= 0) || has_diverged(gain);
    }

    GPUDSP_HD run_map then_in_run(run_map so_far, S x, int /*place*/) const
    {
        const float leak = run_rate * size_of(x), slope = 1 - leak;
        return {so_far.leak * slope + leak,
                so_far.slope < 0 || slope < 0 ? -1 : so_far.slope * slope,
                so_far.offset * slope + run_pull,
                minimum(so_far.ceiling + (run_pull - leak * so_far.ceiling), run_ceiling),
                so_far.growth + (leak * so_far.growth + leak),
                so_far.grown_offset + (leak * so_far.grown_offset + run_pull)};
    }
    GPUDSP_HD map widened(run_map of) const
    {
        const double shrink = shrink_for(of.growth);
        return {of.slope > 0.5f ? 1 - double(of.leak) : of.slope, of.offset, of.ceiling,
                of.grown_offset * shrink, shrink};
    }
    GPUDSP_HD float narrowed(double gain) const { return float(gain); }
    GPUDSP_HD S step_in_run(float& gain, S x, int /*place*/) const
    {
        const S scaled = gain * x;
        gain = minimum(gain + (run_pull - run_rate * size_of(x) * fabsf(gain)), run_ceiling);
        return scaled;
    }
};

/// The state is a phase in half turns, kept small so that it keeps its precision.
struct modulated {
    using state = double;
    using map = double;
    using input = float;
    using output = cf32;

    /// A number as a float, and what that leaves out.
    struct two_floats {
        float high, low;
    };
    using run_map = two_floats;
    using run_state = two_floats;

    const float* in;
    double half_turns_a_unit;
    two_floats run_half_turns_a_unit;

    GPUDSP_HD static double wrapped(double half_turns)
    {
        return half_turns - 2 * rint(half_turns / 2);
    }
    /// Stock's table of sines takes a NaN for half a turn.
    GPUDSP_HD static cf32 shown(float half_turns)
    {
        return phasor(half_turns == half_turns ? half_turns : 1);
    }
    GPUDSP_HD float load(int64_t index) const { return in[index]; }
    GPUDSP_HD map identity() const { return 0; }
    GPUDSP_HD map then(map so_far, float x) const { return so_far + half_turns_a_unit * x; }
    GPUDSP_HD map compose(map first, map second) const { return first + second; }
    GPUDSP_HD double apply(map of, double phase) const { return wrapped(phase + of); }
    GPUDSP_HD cf32 step(double& phase, float x, int64_t /*index*/) const
    {
        phase = then(phase, x);
        if (fabs(phase) > 1024) // seldom, so that the next sample need not wait for it
            phase = wrapped(phase);
        return shown(float(wrapped(phase)));
    }

    GPUDSP_HD two_floats then_in_run(two_floats phase, float x, int /*place*/) const
    {
        // What each operation rounds away is found exactly, and kept. Taking off turns is exact.
        const auto [high, low] = run_half_turns_a_unit;
        const float product = fmaf(high, x, 0), move = product - 2 * rintf(product / 2);
        const float sum = phase.high + move, moved = sum - phase.high;
        const float lost = (phase.high - (sum - moved)) + (move - moved);
        return {sum - 2 * rintf(sum / 2),
                phase.low + (lost + fmaf(low, x, fmaf(high, x, -product)))};
    }
    GPUDSP_HD static map widened(two_floats of) { return double(of.high) + of.low; }
    GPUDSP_HD static two_floats narrowed(double value)
    {
        return {float(value), float(value - float(value))};
    }
    GPUDSP_HD cf32 step_in_run(two_floats& phase, float x, int place) const
    {
        phase = then_in_run(phase, x, place);
        return shown(phase.high + phase.low);
    }
};

} // namespace maths

template <class S>
class agc_op final : public op {
public:
    agc_op(const std::string& name, int64_t vlen, const std::string& device)
        : op(stream_shape<S>(name, vlen), device), d_vlen(vlen), d_scanner(*this, vlen)
    {
    }

    void set_rate(float rate) { d_recursion.rate = rate; }
    void set_reference(float reference) { d_recursion.reference = reference; }
    void set_max_gain(float max_gain) { d_recursion.ceiling = max_gain > 0 ? max_gain : DBL_MAX; }
    void set_gain(float gain)
    {
        d_scanner.fill(gain);
        d_first_gain = gain;
    }
    float gain() const { return float(d_scanner.first_lane()); }

private:
    void on_reset() override { d_scanner.fill(d_first_gain); }
    void process(const op_call& call) override
    {
        // Where every sample overshoots, one kernel steps through them all.
        constexpr int64_t rows_in_a_moment = 1 << 22;
        d_recursion.narrow_settings();
        in_pieces(call.items, rows_in_a_moment, [&](int64_t first, int64_t rows) {
            d_recursion.in = call.in<S>() + first * d_vlen;
            d_scanner.run(d_recursion, call.out<S>() + first * d_vlen, rows);
        });
    }

    int64_t d_vlen;
    float d_first_gain = 1;
    maths::gain_control<S> d_recursion{};
    scanner<maths::gain_control<S>> d_scanner;
};

class frequency_modulator_op final : public op {
public:
    frequency_modulator_op(const std::string& name, int64_t vlen, const std::string& device)
        : op(stream_shape<float, cf32>(name, vlen), device), d_scanner(*this, vlen)
    {
    }

    void set_sensitivity(float radians_a_unit)
    {
        d_recursion.half_turns_a_unit = radians_a_unit / pi;
        d_recursion.run_half_turns_a_unit = maths::modulated::narrowed(radians_a_unit / pi);
    }

private:
    void on_reset() override { d_scanner.fill(0); }
    void process(const op_call& call) override
    {
        d_recursion.in = call.in<float>();
        d_scanner.run(d_recursion, call.out<cf32>(), call.items);
    }

    maths::modulated d_recursion{};
    scanner<maths::modulated> d_scanner;
};

} // namespace gr::gpudsp
