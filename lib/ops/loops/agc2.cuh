#pragma once

#include "ops/loops/sample_loop.cuh"

namespace gr::gpudsp {
namespace maths {

/// To the solver, the gain is the phase of a loop that has no rate.
template <class S>
struct agc2_rule : loop_defaults {
    struct state : loop_place {
        float gain = 1;
    };
    using sample = S;
    using result = S;
    using measurement = float;

    float attack = 0, decay = 0, reference = 0, max_gain = 0;

    GPUDSP_HD static float measure(S x) { return sample_size(x); }
    GPUDSP_HD float step(state& now, S /*x*/, float size) const
    {
        const float gain = now.gain, excess = size * fabsf(gain) - reference;
        // Stock compares the excess with the gain, and only for real samples by its size.
        const bool attacks = (is_complex<S> ? excess : fabsf(excess)) > gain;
        now.gain = limited(gain - excess * (attacks ? attack : decay));
        return gain;
    }
    GPUDSP_HD void write_state(const state&, S, int64_t, int64_t) const {}
    GPUDSP_HD static S finish(S x, float gain) { return gain * x; }

    GPUDSP_HD float limited(float gain) const
    {
        constexpr float after_an_overshoot = 1e-4f;
        const float positive = gain < 0 ? after_an_overshoot : gain;
        return max_gain > 0 && positive > max_gain ? max_gain : positive;
    }

    /// For an input of size 1.
    float response_items() const { return 1 / std::max(std::abs(decay), FLT_MIN); }
    GPUDSP_HD static state_gap gap(const state& from, const state& to)
    {
        return {{to.gain - from.gain, 0}, 0};
    }
    GPUDSP_HD static float distance(const state& from, const state& to)
    {
        constexpr float tolerance = 4e-6f;
        return fabsf(to.gain - from.gain) / (tolerance * fabsf(from.gain) + FLT_MIN);
    }
    GPUDSP_HD void move(state& now, loop_offset by) const
    {
        now.gain = limited(now.gain + by.phase);
    }
    GPUDSP_HD static loop_offset probe(const state& now) { return {fabsf(now.gain) / 64, 0}; }
};

} // namespace maths

template <class S>
class agc2_op final : public sample_loop_op<sample_loop<maths::agc2_rule<S>>> {
public:
    agc2_op(const std::string& name, int64_t vlen, const std::string& device)
        : agc2_op::sample_loop_op(stream_shape<S>(name, vlen), vlen, device)
    {
    }
    void set_gain(float gain)
    {
        d_set_gain = gain;
        for (auto& each : this->lanes)
            each.gain = gain;
    }

private:
    void on_reset() override
    {
        agc2_op::sample_loop_op::on_reset();
        set_gain(d_set_gain);
    }

    float d_set_gain = 1;
};

} // namespace gr::gpudsp
