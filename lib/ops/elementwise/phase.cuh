#pragma once

// Turning a stream's phase, and measuring how it turns.

#include "core/history.h"
#include "core/phasors.h"
#include "core/stock_follower.h"
#include "fusion/fusion.h"

#include <gnuradio/gpudsp/generate.h>

#include <map>

namespace gr::gpudsp {
namespace maths {

struct phase_step {
    const cf32 *earlier, *now;
    float gain;
    GPUDSP_HD float operator()(int64_t i) const
    {
        return gain * argument_of(now[i] * conjugate(earlier[i]));
    }
};

/// All of a call in one launch, which also keeps its last item for the next.
struct phase_steps_of_call {
    static constexpr int each = 8, together = 256; // loads in flight; neighbouring threads
    stream_view<cf32> in;
    float* out;
    cf32* kept;
    int64_t samples, lanes;
    float gain;

    int64_t threads() const
    {
        return std::max(lanes, divide_up(samples, each * together) * together);
    }
    GPUDSP_HD void operator()(int64_t thread) const
    {
        const int64_t first = thread + thread / together * together * (each - 1);
        if (first >= lanes && first + (each - 1) * together < samples) {
            const phase_step step{in.now + first - lanes, in.now + first, gain};
            float values[each];
            GPUDSP_UNROLL
            for (int i = 0; i < each; i++)
                values[i] = step(i * together);
            GPUDSP_UNROLL
            for (int i = 0; i < each; i++)
                out[first + i * together] = values[i];
        } else {
            for (int64_t at = first; at < minimum(samples, first + each * together); at += together)
                out[at] = phase_step{in.from(at - lanes), in.now + at, gain}(0);
        }
        if (thread < lanes)
            kept[thread] = in.now[samples - lanes + thread];
    }
};

struct rotated {
    const cf32* in;
    int64_t lanes;
    fixed_phase phase, step;

    GPUDSP_HD cf32 operator()(int64_t item) const { return in[item] * turn_of(item); }
    GPUDSP_HD cf32 operator()(int64_t item, int64_t lane) const
    {
        return in[item * lanes + lane] * turn_of(item);
    }
    GPUDSP_HD cf32 turn_of(int64_t item) const
    {
        return phasor(half_turns_of(phase + uint64_t(item) * step));
    }
};

} // namespace maths

/// out[item] = in[item] exp(j (phase + item step)), in each lane. `in` may be `out`.
inline void rotate(queue& on, const cf32* in, cf32* out, int64_t items, int64_t lanes,
                   fixed_phase phase, fixed_phase step)
{
    if (lanes == 1 && !on.cuda_stream())
        return generate_from_phasors(on, out, items, phase, step,
                                     [in](int64_t item, cf32 turn) { return in[item] * turn; });
    const maths::rotated element{in, lanes, phase, step};
    lanes == 1 ? generate(on, out, items, element) : generate(on, out, items, lanes, element);
}

class quadrature_demod_op final : public op, public absorbable, public stock_follower {
public:
    quadrature_demod_op(const std::string& name, int64_t vlen, const std::string& device)
        : op(stream_shape<cf32, float>(name, vlen), device), d_vlen(vlen), d_history(*this, vlen)
    {
    }

    void set_gain(float gain) { d_gain = gain; }

private:
    void on_restart() override { d_history.clear(); }
    void start_as_stock(const stock_start& how) override
    {
        set_discarded_items(how.follows_unlock ? 1 : 0);
    }
    std::optional<sample_map> as_map() const override
    {
        return sample_map{sample_map::demodulator, sizeof(float), eight_bytes::of(d_gain)};
    }
    void process(const op_call& call) override
    {
        if (is_absorbed)
            return;
        const int64_t samples = call.items * d_vlen;
        // One launch costs a GPU less than several, and the CPU vectorises only plain arrays.
        if (queue().cuda_stream()) {
            const maths::phase_steps_of_call steps{d_history.view(call.in<cf32>()),
                                                   call.out<float>(),
                                                   d_history.next(),
                                                   samples,
                                                   d_vlen,
                                                   d_gain};
            for_each(queue(), steps.threads(), steps);
        } else {
            const stream_view<cf32> in = d_history.before(call.in<cf32>(), samples);
            generate(queue(), call.out<float>(), d_vlen,
                     maths::phase_step{in.from(-d_vlen), in.now, d_gain});
            generate(queue(), call.out<float>() + d_vlen, samples - d_vlen,
                     maths::phase_step{in.now, in.now + d_vlen, d_gain});
        }
        d_history.advance();
    }

    int64_t d_vlen;
    float d_gain = 1;
    history<cf32> d_history;
};

class rotator_op final : public op, public stock_follower {
public:
    rotator_op(const std::string& name, bool tags_updates, int64_t vlen, const std::string& device)
        : op(stream_shape<cf32>(name, vlen), device), d_vlen(vlen), d_tags_updates(tags_updates)
    {
    }

    void set_phase_inc(double radians)
    {
        d_radians = radians;
        d_step = d_stock_step ? d_stock_step(float(radians)) : fixed_phase_of(radians / (2 * pi));
    }
    /// From output item `offset` on, or from the next if it is below 0. One that is past is
    /// dropped.
    void schedule_phase_inc(double radians, int64_t offset)
    {
        if (offset < 0 || offset >= taken())
            d_updates.emplace(offset < 0 ? taken() : offset, radians);
    }

private:
    void start_as_stock(const stock_start& how) override
    {
        d_stock_step = how.rotator_step;
        set_phase_inc(d_radians);
    }
    void on_reset() override
    {
        d_phase = 0;
        d_updates.clear();
    }
    void process(const op_call& call) override
    {
        if (queue().is_dry_run())
            return rotate(queue(), call.in<cf32>(), call.out<cf32>(), call.items, d_vlen, 0, 0);
        for (int64_t done = 0; done < call.items;) {
            for (auto next = d_updates.begin();
                 next != d_updates.end() && next->first <= call.first + done;
                 next = d_updates.erase(next)) {
                set_phase_inc(next->second);
                if (d_tags_updates)
                    add_tag({done, "rot_phase_inc", double(float(next->second))});
            }
            const int64_t end = d_updates.empty()
                                    ? call.items
                                    : std::min(call.items, d_updates.begin()->first - call.first);
            rotate(queue(), call.in<cf32>() + done * d_vlen, call.out<cf32>() + done * d_vlen,
                   end - done, d_vlen, d_phase, d_step);
            d_phase += uint64_t(end - done) * d_step;
            done = end;
        }
    }

    int64_t d_vlen;
    bool d_tags_updates;
    double d_radians = 0;
    rotator_step_function d_stock_step = nullptr;
    fixed_phase d_phase = 0, d_step = 0;
    std::multimap<int64_t, double> d_updates;
};

} // namespace gr::gpudsp
