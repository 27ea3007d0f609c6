#pragma once

#include "core/phasors.h"
#include "core/stock_follower.h"
#include "core/support.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {

// As GNU Radio numbers them.
enum class waveform { constant = 100, sine, cosine, square, triangle, sawtooth };

namespace maths {

template <class S>
struct periodic {
    waveform form;
    float amplitude;
    S offset;
    fixed_phase phase, step;
    /// An exact step is rounded down, so a sample on an edge would fall short of it without this.
    fixed_phase over_the_edge;

    /// The waves but the sinusoids, which lie from 0 to 1.
    GPUDSP_HD float level_at(float half_turns) const
    {
        return form == waveform::square     ? float(half_turns < 0)
               : form == waveform::triangle ? 1 - fabsf(half_turns)
                                            : (half_turns + 1) / 2;
    }
    GPUDSP_HD S operator()(int64_t index) const
    {
        const float now = half_turns_of(phase + uint64_t(index) * step + over_the_edge);
        if constexpr (is_complex<S>) {
            // Stock compares its phase with pi / 2 after rounding it, which takes -pi / 2 down.
            const float quarter_earlier = now <= -0.5f ? now + 1.5f : now - 0.5f;
            const bool wraps = over_the_edge && now == -0.5f;
            return amplitude * S{level_at(now), level_at(wraps ? -1 : quarter_earlier)} + offset;
        } else {
            return amplitude * level_at(now) + offset;
        }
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

} // namespace maths

/// The 32 bits that GNU Radio's oscillator makes of an angle, with each of its roundings.
inline fixed_phase stock_phase_of(float radians)
{
    const auto half_turn = float(pi), turn = 2 * half_turn;
    const float within = radians - float(std::floor(radians / turn + 0.5)) * turn;
    return fixed_phase(int64_t(within * 0x1p31f / half_turn)) << 32;
}

template <class S>
class signal_op final : public op, public stock_follower {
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
        d_first_radians = radians;
        on_reset();
    }
    float phase() const { return float(pi) * half_turns_of(d_wave.phase); }

private:
    void start_as_stock(const stock_start& how) override
    {
        d_rounds_as_stock = how.rotator_step != nullptr;
        if (!std::exchange(d_has_started, true))
            on_reset();
    }
    void on_reset() override
    {
        d_wave.phase = d_rounds_as_stock ? stock_phase_of(d_first_radians)
                                         : fixed_phase_of(d_first_radians / (2 * pi));
    }
    void process(const op_call& call) override
    {
        maths::periodic<S> wave = d_wave;
        wave.over_the_edge = d_rounds_as_stock ? 0 : fixed_phase(1) << 36;
        if (wave.form == waveform::constant) { // is a cosine that stands still
            wave.phase = wave.step = 0;
        } else {
            checks(shape().name).positive("sampling_freq", d_sampling_freq);
            wave.step =
                d_rounds_as_stock
                    ? stock_phase_of(float(2 * pi * d_frequency / d_sampling_freq))
                    : fixed_phase_of(static_cast<long double>(d_frequency) / d_sampling_freq);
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
    float d_first_radians = 0;
    bool d_has_started = false, d_rounds_as_stock = false;
};

} // namespace gr::gpudsp
