#pragma once

// Complex samples as a magnitude and an angle, and the modulators that set the angle.

#include "core/scan.cuh"
#include "ops/elementwise/maps.cuh"

namespace gr::gpudsp {
namespace maths {

/// exp(j radians). Whole turns come off in double precision, so a large angle keeps its fraction.
GPUDSP_HD cf32 phasor_of_radians(float radians)
{
    const double turns = radians * (0.5 / pi);
    return phasor(2 * float(turns - rint(turns)));
}

struct from_polar {
    GPUDSP_HD cf32 operator()(float size, float angle) const
    {
        return size * phasor_of_radians(angle);
    }
};

struct phase_modulated {
    double sensitivity;
    GPUDSP_HD cf32 operator()(float x) const { return phasor_of_radians(float(sensitivity * x)); }
};

struct scaled_sample {
    const float* sample;
    double scale;
    GPUDSP_HD double operator()(int64_t /*index*/) const { return scale * *sample; }
};

/// A sample's step of phase, over 2^32 to a turn. Each operation rounds as in stock's oscillator,
/// and integers add exactly, so the two phases never drift apart.
struct fixed_point_step {
    float radians_a_unit;

    GPUDSP_HD uint32_t operator()(float x) const
    {
        constexpr float half_turn = 0x1p31f, turn_in_radians = float(2 * pi);
        // fmaf() keeps a product from fusing with the subtraction after it.
        const float radians = fmaf(x, radians_a_unit, 0), turns = radians / turn_in_radians;
        const float below = floorf(turns), nearest = below + (turns - below >= 0.5f ? 1.f : 0.f);
        const float step = (radians - fmaf(nearest, turn_in_radians, 0)) * half_turn / float(pi);
        const bool fits = fabsf(step) < half_turn && fabsf(nearest) < half_turn;
        return uint32_t(int32_t(fits ? step : -half_turn));
    }
};

template <class S>
struct oscillation {
    float amplitude;

    GPUDSP_HD S operator()(uint32_t phase) const
    {
        const cf32 value = amplitude * phasor(half_turns_of(fixed_phase(phase) << 32));
        if constexpr (is_complex<S>)
            return value;
        else
            return value.re;
    }
};

template <class S>
struct controlled_oscillator {
    using state = uint32_t;
    using input = uint32_t;
    using output = S;
    struct map {
        uint32_t turn;
    };

    applied<fixed_point_step> steps;
    oscillation<S> wave;

    GPUDSP_HD input load(int64_t index) const { return steps(index); }
    GPUDSP_HD S step(state& phase, input turn, int64_t /*index*/) const
    {
        const S value = wave(phase);
        phase += turn;
        return value;
    }
    GPUDSP_HD map identity() const { return {0}; }
    GPUDSP_HD map then(map so_far, input turn) const { return {so_far.turn + turn}; }
    GPUDSP_HD map compose(map first, map second) const { return {first.turn + second.turn}; }
    GPUDSP_HD state apply(map of, state phase) const { return phase + of.turn; }
};

} // namespace maths

class from_polar_op final : public op {
public:
    from_polar_op(const std::string& name, int64_t vlen, const std::string& device)
        : op(stream_shape<float, cf32>(name, vlen, 2), device), d_vlen(vlen)
    {
    }

private:
    void process(const op_call& call) override
    {
        generate(queue(), call.out<cf32>(), call.items * d_vlen,
                 applied_to_pairs<maths::from_polar>{{}, call.in<float>(0), call.in<float>(1)});
    }

    int64_t d_vlen;
};

class to_polar_op final : public op {
public:
    to_polar_op(const std::string& name, int64_t vlen, const std::string& device)
        : op(shape_for(name, vlen), device), d_vlen(vlen)
    {
    }

private:
    static op_shape shape_for(const std::string& name, int64_t vlen)
    {
        op_shape shape = stream_shape<cf32, float>(name, vlen);
        shape.outputs.push_back(shape.outputs[0]);
        return shape;
    }
    void process(const op_call& call) override
    {
        generate(queue(), call.out<float>(0), call.items * d_vlen,
                 applied<maths::magnitude>{{}, call.in<cf32>()});
        generate(queue(), call.out<float>(1), call.items * d_vlen,
                 applied<maths::argument>{{}, call.in<cf32>()});
    }

    int64_t d_vlen;
};

class phase_modulator_op final : public op {
public:
    phase_modulator_op(const std::string& name, int64_t vlen, const std::string& device)
        : op(stream_shape<float, cf32>(name, vlen), device), d_vlen(vlen)
    {
        set_phase(0);
    }

    void set_phase(double radians) { d_last_phase.assign(*this, {radians}); }
    double phase() const { return d_last_phase.read(queue(), 1)[0]; }

    double sensitivity = 0;

private:
    void on_reset() override { set_phase(0); }
    void process(const op_call& call) override
    {
        generate(queue(), call.out<cf32>(), call.items * d_vlen,
                 applied<maths::phase_modulated>{{sensitivity}, call.in<float>()});
        generate(queue(), d_last_phase.get(), 1,
                 maths::scaled_sample{call.in<float>() + (call.items - 1) * d_vlen, sensitivity});
    }

    int64_t d_vlen;
    device_array<double> d_last_phase;
};

template <class S>
class vco_op final : public op {
public:
    vco_op(const std::string& name, double radians_a_unit, double amplitude,
           const std::string& device)
        : op(stream_shape<float, S>(name, 1), device), d_step{float(radians_a_unit)},
          d_wave{float(amplitude)}, d_scanner(*this, 1)
    {
    }

private:
    void on_reset() override { d_scanner.fill(0); }
    int64_t ready(int64_t wanted) override
    {
        return device().is_host() ? std::min(wanted, scratch_items<uint32_t>(device(), 1)) : wanted;
    }
    void process(const op_call& call) override
    {
        const applied<maths::fixed_point_step> steps{d_step, call.in<float>()};
        if (!device().is_host())
            return d_scanner.run({steps, d_wave}, call.out<S>(), call.items);
        // Apart from the sum, the CPU's loops vectorise.
        uint32_t* phases = d_phases.reserve(device(), call.items);
        generate(queue(), phases, call.items, steps);
        queue().call([phases, items = call.items, kept = d_scanner.states()] {
            uint32_t phase = *kept;
            for (int64_t i = 0; i < items; i++)
                phase += std::exchange(phases[i], uint32_t(phase));
            *kept = phase;
        });
        generate(queue(), call.out<S>(), call.items,
                 applied<maths::oscillation<S>>{d_wave, phases});
    }

    maths::fixed_point_step d_step;
    maths::oscillation<S> d_wave;
    scanner<maths::controlled_oscillator<S>> d_scanner;
    device_array<uint32_t> d_phases;
};

} // namespace gr::gpudsp
