#pragma once

// Loops that give an output for each input, and the op that runs one.

#include "ops/loops/lane_warp.cuh"
#include "ops/loops/loop_op.h"
#include "ops/loops/oscillator.h"
#include "ops/loops/solver.cuh"

namespace gr::gpudsp {

/// Scaled by a power of two, the square does not overflow.
GPUDSP_HD float sample_size(cf32 x)
{
    const bool is_huge = maximum(fabsf(x.re), fabsf(x.im)) > 0x1p50f;
    return sqrtf(power((is_huge ? 0x1p-70f : 1.f) * x)) * (is_huge ? 0x1p70f : 1.f);
}
GPUDSP_HD float sample_size(float x) { return fabsf(x); }

/// Only `step` is in order. The work before and after it goes in batches, which the CPU vectorises
/// and a GPU's thread loads together. A Rule has the types `sample`, `result` and `measurement`,
/// and:
///   measurement measure(sample)
///   float step(state&, sample, measurement)      gives the phase or gain for this sample
///   void write_state(state, sample, item, lane)          to the optional outputs
///   result finish(sample, float)
template <class Rule>
struct sample_loop : Rule {
#ifdef __CUDA_ARCH__
    static constexpr int batch = 8;
#else
    static constexpr int batch = 64;
#endif

    GPUDSP_HD void run(typename Rule::state& state, int64_t end, int64_t lane, bool writes) const
    {
        using sample = typename Rule::sample;
        const loop_ports& ports = this->ports;
        const bool writes_state = writes && ports.out[1];
        for (; state.index < end; state.written = state.index) {
            const int64_t first = state.index;
            const int count = int(minimum<int64_t>(batch, end - first));
            const sample* in = ports.input<sample>(first, lane);
            sample samples[batch];
            typename Rule::measurement measured[batch];
            float steering[batch];
            for_batch(count, [&](int i) { samples[i] = in[i * ports.lanes]; });
            for_batch(count, [&](int i) { measured[i] = this->measure(samples[i]); });
            for_batch(count, [&](int i) {
                steering[i] = this->step(state, samples[i], measured[i]);
                if (writes_state)
                    this->write_state(state, samples[i], first + i, lane);
            });
            if (writes) {
                auto* out = ports.output<typename Rule::result>(0, first, lane);
                for_batch(count, [&](int i) {
                    out[i * ports.lanes] = this->finish(samples[i], steering[i]);
                });
            }
            state.index += count;
#ifndef __CUDA_ARCH__
            this->leave_denormals(state);
#endif
        }
    }

#ifdef __CUDA_ARCH__
    __device__ void run_in_warp(typename Rule::state& state, int64_t end, int64_t lane) const
    {
        using sample = typename Rule::sample;
        const loop_ports& ports = this->ports;
        in_warp_batches<sample>(ports, state, end, lane, [&](sample own, int count) {
            const auto measured = this->measure(own);
            float own_steering = 0;
            auto after_own = state;
            // A step ahead, so that the loop does not wait for the shuffles.
            sample x = shuffled(own, 0);
            auto measurement = shuffled(measured, 0);
#pragma unroll 4
            for (int i = 0; i < count; i++) {
                const sample next_x = shuffled(own, i + 1);
                const auto next_measurement = shuffled(measured, i + 1);
                const float steering = this->step(state, x, measurement);
                if (i == place_in_warp()) {
                    own_steering = steering;
                    after_own = state;
                }
                x = next_x;
                measurement = next_measurement;
            }
            if (place_in_warp() >= count)
                return;
            const int64_t item = state.index + place_in_warp();
            *ports.output<typename Rule::result>(0, item, lane) = this->finish(own, own_steering);
            this->write_state(after_own, own, item, lane);
        });
    }
#endif

    /// A GPU keeps the arrays in registers only if every index is a constant.
    template <class Action>
    GPUDSP_HD static void for_batch(int count, const Action& action)
    {
#ifdef __CUDA_ARCH__
        GPUDSP_UNROLL
        for (int i = 0; i < batch; i++)
            if (i < count)
                action(i);
#else
        for (int i = 0; i < count; i++)
            action(i);
#endif
    }
};

template <class Loop>
class sample_loop_op : public op {
public:
    using state = typename Loop::state;

    sample_loop_op(op_shape shape, int64_t vlen, const std::string& device, op_traits traits = {})
        : op(std::move(shape), device, std::move(traits)), lanes(vlen), d_solver(*this)
    {
    }
    int64_t parallel_items() const { return d_solver.parallel_items(); }

    Loop loop;
    std::vector<state> lanes;

protected:
    virtual Loop loop_for(bool /*on_host*/) const { return loop; }
    virtual bool acts_on(const op_tag& /*tag*/) const { return false; }
    /// Just before the tag's sample.
    virtual void act_on(const op_tag& /*tag*/) {}

    void on_reset() override
    {
        std::fill(lanes.begin(), lanes.end(), state{});
        d_solver.reset();
    }
    op_counts work(const op_offer& offer) override
    {
        d_events.clear();
        std::copy_if(offer.tags.begin(), offer.tags.end(), std::back_inserter(d_events),
                     [&](const op_tag& tag) { return acts_on(tag); });
        std::stable_sort(d_events.begin(), d_events.end(),
                         [](const op_tag& a, const op_tag& b) { return a.offset < b.offset; });
        return op::work(offer);
    }
    void process(const op_call& call) override { track(call.inputs[0], call); }

    void track(const void* in, const op_call& call)
    {
        const auto [ports, sizes] =
            ports_of(shape(), in, call.items, call.outputs, call.items, int64_t(lanes.size()));
        // Which of a phase's two forms stock shows depends on all that went before.
        const bool shows_phase = call.outputs.size() > 2;
        for (state& each : lanes)
            each.index = each.written = 0;
        d_solver.begin_call(ports, sizes);
        for (const op_tag& tag : d_events) {
            d_solver.advance(loop_for(false), loop_for(true), lanes, tag.offset, shows_phase);
            act_on(tag);
        }
        d_solver.advance(loop_for(false), loop_for(true), lanes, call.items, shows_phase);
        d_solver.end_call(lanes);
    }

private:
    loop_solver<Loop> d_solver;
    std::vector<op_tag> d_events;
};

/// With the methods of GNU Radio's control_loop. They set all lanes, and tell of the first.
template <class Loop>
class oscillator_op : public sample_loop_op<Loop> {
public:
    using sample_loop_op<Loop>::sample_loop_op;
    using sample_loop_op<Loop>::loop;
    using sample_loop_op<Loop>::lanes;

    void update_gains() { design.set_gains_of(loop); }
    void set_bandwidth(float bandwidth)
    {
        design.bandwidth = bandwidth;
        update_gains();
    }
    void set_damping(float damping)
    {
        design.damping = damping;
        update_gains();
    }
    void set_frequency(float frequency)
    {
        for (auto& each : lanes)
            each.frequency = frequency;
        limit_frequency();
    }
    void set_phase(float phase)
    {
        for (auto& each : lanes)
            each.phase = within_a_turn(phase);
    }
    void steer(float error)
    {
        for (auto& each : lanes)
            loop.steer(each, error);
    }
    void wrap_phase()
    {
        for (auto& each : lanes)
            each.phase = within_a_turn(each.phase);
    }
    void limit_frequency()
    {
        for (auto& each : lanes)
            loop.limit(each);
    }

    loop_design design;
};

} // namespace gr::gpudsp
