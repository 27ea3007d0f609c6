#pragma once

#include "core/phasors.h"
#include "core/support.h"

#include <gnuradio/gpudsp/generate.h>

#include <random>

namespace gr::gpudsp {

// As GNU Radio numbers them.
enum class waveform { constant = 100, sine, cosine, square, triangle, sawtooth };
enum class noise_kind { uniform = 200, gaussian, laplacian, impulse };

namespace maths {

template <class S>
struct periodic {
    waveform form;
    float amplitude;
    S offset;
    fixed_phase phase, step;

    /// The waves but the sinusoids, which lie from 0 to 1.
    GPUDSP_HD float level_at(fixed_phase at) const
    {
        // The step is rounded down, so a sample that lies on an edge would fall just short of it.
        constexpr fixed_phase over_the_edge = fixed_phase(1) << 36;
        const float half_turns = half_turns_of(at + over_the_edge);
        return form == waveform::square     ? float(half_turns < 0)
               : form == waveform::triangle ? 1 - fabsf(half_turns)
                                            : (half_turns + 1) / 2;
    }
    GPUDSP_HD S operator()(int64_t index) const
    {
        constexpr fixed_phase quarter_turn = fixed_phase(1) << 62;
        const fixed_phase now = phase + uint64_t(index) * step;
        if constexpr (is_complex<S>)
            return amplitude * S{level_at(now), level_at(now - quarter_turn)} + offset;
        else
            return amplitude * level_at(now) + offset;
    }
};

template <class S>
struct sinusoid : periodic<S> {
    GPUDSP_HD S operator()(int64_t index) const
    {
        return (*this)(index, phasor(half_turns_of(this->phase + uint64_t(index) * this->step)));
    }
    GPUDSP_HD S operator()(int64_t /*index*/, cf32 turn) const
    {
        if constexpr (is_complex<S>)
            return this->amplitude * turn + this->offset;
        else
            return this->amplitude * (this->form == waveform::sine ? turn.im : turn.re) +
                   this->offset;
    }
};

/// Each sample is a hash of the seed and its own number, so calls of any size give one stream.
template <class S>
struct noise {
    noise_kind kind;
    float amplitude;
    uint64_t first;

    GPUDSP_HD S operator()(int64_t index) const
    {
        const uint64_t bits = mixed(first + uint64_t(index));
        const float unit = (float(uint32_t(bits >> 32)) + 0.5f) * 0x1p-32f; // above 0, up to 1
        const float signed_unit = float(int32_t(bits)) * 0x1p-31f;
        const float exponential = maximum(-logarithm_of(unit), 0.0f);
        const cf32 pair = kind == noise_kind::uniform
                              ? cf32{signed_unit, 2 * unit - 1}
                              : sqrtf(2 * exponential) * phasor(signed_unit);
        if constexpr (is_complex<S>) {
            return amplitude * 0.70710678f * pair;
        } else {
            constexpr float impulse_threshold = 9;
            const float impulse = 1.41421356f * exponential;
            return amplitude * (kind == noise_kind::laplacian ? copysignf(exponential, signed_unit)
                                : kind == noise_kind::impulse
                                    ? (impulse > impulse_threshold ? impulse : 0)
                                    : pair.re);
        }
    }
};

} // namespace maths

template <class S>
class signal_op final : public op {
public:
    signal_op(const std::string& name, const std::string& device)
        : op({name, {}, {port_of<S>()}}, device)
    {
    }

    void set_sampling_freq(double sampling_freq) { d_sampling_freq = sampling_freq; }
    void set_waveform(int form) { d_wave.form = waveform(form); }
    void set_frequency(double frequency) { d_frequency = frequency; }
    void set_amplitude(double amplitude) { d_wave.amplitude = float(amplitude); }
    template <class Value>
    void set_offset(Value offset)
    {
        d_wave.offset = on_device(offset);
    }
    void set_phase(float radians)
    {
        d_wave.phase = d_first_phase = fixed_phase_of(radians / (2 * pi));
    }
    float phase() const { return float(pi) * half_turns_of(d_wave.phase); }

private:
    void on_reset() override { d_wave.phase = d_first_phase; }
    void process(const op_call& call) override
    {
        maths::periodic<S> wave = d_wave;
        if (wave.form == waveform::constant) { // is a cosine that stands still
            wave.phase = wave.step = 0;
        } else {
            checks(shape().name).positive("sampling_freq", d_sampling_freq);
            wave.step = fixed_phase_of(static_cast<long double>(d_frequency) / d_sampling_freq);
        }
        if (wave.form > waveform::cosine)
            generate(queue(), call.out<S>(), call.items, wave);
        else if (queue().cuda_stream())
            generate(queue(), call.out<S>(), call.items, maths::sinusoid<S>{wave});
        else
            generate_from_phasors(queue(), call.out<S>(), call.items, wave.phase, wave.step,
                                  maths::sinusoid<S>{wave});
        if (!queue().is_dry_run())
            d_wave.phase += uint64_t(call.items) * wave.step;
    }

    maths::periodic<S> d_wave{};
    double d_sampling_freq = 1, d_frequency = 0;
    fixed_phase d_first_phase = 0;
};

template <class S>
class noise_op final : public op {
public:
    /// A `seed` of 0 gives another stream each time.
    noise_op(const std::string& name, int64_t seed, const std::string& device)
        : op({name, {}, {port_of<S>()}}, device),
          d_start(mixed(seed ? seed : std::random_device{}()))
    {
        on_reset();
    }

    void set_type(int kind)
    {
        checks(shape().name)
            .that(!is_complex<S> || noise_kind(kind) <= noise_kind::gaussian, "type", kind,
                  "GR_UNIFORM or GR_GAUSSIAN for complex noise");
        d_noise.kind = noise_kind(kind);
    }
    void set_amplitude(float amplitude) { d_noise.amplitude = amplitude; }

private:
    void on_reset() override { d_noise.first = d_start; }
    void process(const op_call& call) override
    {
        generate(queue(), call.out<S>(), call.items, d_noise);
        if (!queue().is_dry_run())
            d_noise.first += call.items;
    }

    uint64_t d_start;
    maths::noise<S> d_noise{};
};

} // namespace gr::gpudsp
