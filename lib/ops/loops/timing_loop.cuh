#pragma once

// What the symbol clocks' loops share: their geometry for the solver, and their runs.

#include "ops/loops/interpolator.h"

namespace gr::gpudsp {

/// A tag that says where a symbol lies.
struct timing_estimate {
    int64_t item = INT64_MAX;
    float fraction = 0, period = 0; ///< without a period, 0

    GPUDSP_HD bool exists() const { return item != INT64_MAX; }
};

/// `Clock` has fraction_of(state), which is the time beyond the index, and period_of(state), both
/// in samples. Its place(state&, fraction) and speed_up(state&, samples a symbol) change them, and
/// its symbol<InWarp>(state&, ports, writes) takes a step.
template <class Clock, class S>
struct timing_loop : loop_defaults {
    static constexpr bool is_periodic = true, has_history = true, shifts_freely = true;
    /// Gives the last input whose tags belong to each output, while there are tags to place.
    static constexpr int tag_port = 4;
    /// A wild input makes no symbol shorter or longer, so that the loop always moves on.
    static constexpr float shortest_symbol = 1 / 16.f, longest_symbol = 1 << 20;
    static constexpr int steps_back = 8;

    interpolator<S> filters{};
    float nominal_period = 0;
    float memory = 0; ///< in symbols
    int outputs_a_symbol = 1;
    int needed = 0; ///< the samples from a symbol's index on, without which stock waits
    timing_estimate estimate{};
    /// With several lanes, each has an output of its own, and so many samples that lie together.
    struct {
        S* const* outputs;
        int64_t samples;
    } lanes{};

    int64_t margin() const { return steps_back; }
    int64_t reach() const { return needed + filters.length(); }
    double items_a_step() const { return nominal_period; }
    GPUDSP_HD int outputs_a_step() const { return outputs_a_symbol; }
    float response_items() const { return memory * nominal_period; }
    template <class State>
    int64_t items_to_midstep(const State& now) const
    {
        return std::lround(clock().fraction_of(now) + nominal_period / 2);
    }

    GPUDSP_HD bool may_go_on(const loop_place& now, int64_t end, bool writes) const
    {
        return now.index < end && (!writes || now.written + outputs_a_symbol <= ports.room);
    }
    template <class State>
    GPUDSP_HD void run(State& now, int64_t end, [[maybe_unused]] int64_t lane, bool writes) const
    {
#ifdef __CUDA_ARCH__
        const loop_ports& own = ports;
#else
        const loop_ports own = lanes.outputs ? ports_of(lane) : ports;
#endif
        while (may_go_on(now, end, writes))
            clock().template symbol<false>(now, own, writes);
    }
#ifdef __CUDA_ARCH__
    /// A warp pays as much for a branch as for ten products. So the usual settings run in a copy
    /// of the loop where the compiler knows them, and a Clock's run_plain_lane() may fix more.
    template <class State>
    __device__ void run_in_warp(State& now, int64_t end, int64_t lane) const
    {
        if (estimate.exists() || ports.out[tag_port] || outputs_a_symbol > 1 || !clock().is_plain())
            return run_lane(now, end, lane);
        Clock known = clock();
        known.estimate = {};
        known.ports.out[tag_port] = nullptr;
        known.outputs_a_symbol = 1;
        known.run_plain_lane(now, end, lane);
    }
    template <class State>
    __device__ __forceinline__ void run_lane(State& now, int64_t end, int64_t lane) const
    {
        constexpr int in_sector = 32 / sizeof(S), batch = warp * in_sector;
        const loop_ports own = ports_of(lane);
        while (may_go_on(now, end, true)) {
            // Into the cache, or each symbol would wait for its newest samples.
            const auto loaded = [&](int64_t ahead) {
                const int64_t index = minimum(now.index + ahead + place_in_warp() * in_sector, end);
                return *reinterpret_cast<const float*>(samples_at(own, index + needed - 2));
            };
            const float near = loaded(batch / 2), far = loaded(batch * 3 / 2);
            const int64_t last = minimum(end, now.index + batch);
            do
                clock().template symbol<true>(now, own, true);
            while (may_go_on(now, last, true));
            // This keeps the loads. A prefetch instruction gains nothing.
            [[maybe_unused]] __shared__ volatile float unread[warp];
            unread[place_in_warp()] = near + far;
        }
    }
#endif
    GPUDSP_HD static const S* samples_at(const loop_ports& own, int64_t index)
    {
        return static_cast<const S*>(own.in) + (index - own.first_in);
    }
    /// The samples for an output, which stay within the symbol's reach.
    GPUDSP_HD const S* samples_after(const S* symbol_samples, int64_t ahead) const
    {
        return symbol_samples +
               maximum(minimum(int(ahead), needed - filters.length()), -steps_back);
    }
    GPUDSP_HD static void write(const loop_ports& own, int64_t item, S value, int64_t last_tagged)
    {
        static_cast<S*>(own.out[0])[item - own.first_out] = value;
        if (own.out[tag_port])
            *own.output<int64_t>(tag_port, item, 0) = last_tagged;
    }

    template <class State>
    GPUDSP_HD float time_between(const State& from, const State& to) const
    {
        return float(to.index - from.index) + (clock().fraction_of(to) - clock().fraction_of(from));
    }
    template <class State>
    GPUDSP_HD state_gap gap(const State& from, const State& to) const
    {
        const float period = clock().period_of(from);
        return {{wrapped(time_between(from, to), period), clock().period_of(to) - period},
                double(to.written - from.written)};
    }
    template <class State>
    GPUDSP_HD float distance(const State& from, const State& to) const
    {
        // The interpolator's steps keep two paths from coming closer than about a step's worth of
        // the loop's gain.
        const float finest = nominal_period / 8192 +
                             minimum(24 / (float(filters.arms) * memory), nominal_period / 384);
        const float last_bit = FLT_EPSILON * nominal_period;
        return (fabsf(time_between(from, to)) +
                memory * fabsf(clock().period_of(to) - clock().period_of(from))) /
               (finest + 2 * last_bit * memory);
    }
    template <class State>
    GPUDSP_HD void move(State& now, loop_offset by) const
    {
        clock().place(now, clock().fraction_of(now) + by.phase);
        clock().speed_up(now, by.rate);
        // A stretch that starts a little early reads no further back than the margin.
        if (now.index < steps_back)
            now.index = steps_back;
    }
    GPUDSP_HD static void shift(loop_place& now, double outputs)
    {
        now.written += int64_t(outputs);
    }
    template <class State>
    GPUDSP_HD loop_offset probe(const State& /*now*/) const
    {
        const float phase = nominal_period / 32;
        return {phase, phase / maximum(memory, 16.f)};
    }
    template <class State>
    GPUDSP_HD State guess(State carried, int64_t index, float turns) const
    {
        carried.index = index;
        clock().place(carried, (turns - floorf(turns)) * clock().period_of(carried));
        return carried;
    }
    template <class State>
    GPUDSP_HD float turns_at(const State& now, int64_t index) const
    {
        return (float(now.index - index) + clock().fraction_of(now)) / clock().period_of(now);
    }
    template <class State>
    double turns_an_item(const State& now) const
    {
        return -1.0 / clock().period_of(now);
    }

private:
    GPUDSP_HD const Clock& clock() const { return static_cast<const Clock&>(*this); }
    GPUDSP_HD loop_ports ports_of(int64_t lane) const
    {
        loop_ports own{samples_at(ports, lane * lanes.samples), {lanes.outputs[lane]}, ports.lanes};
        if (ports.out[tag_port])
            own.out[tag_port] = ports.output<int64_t>(tag_port, 0, lane);
        return own;
    }
};

} // namespace gr::gpudsp
