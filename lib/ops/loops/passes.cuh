#pragma once

// The steps of Newton's method on a loop's path, each for one stretch. solver.cuh puts them in
// order.

#include "ops/loops/joints.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp::maths {

/// The host has one copy of each loop's code, however many passes call it.
template <class Loop>
__attribute__((noinline)) void run_on_host(const Loop& loop, typename Loop::state& state,
                                           int64_t end, int64_t lane, bool writes)
{
    detail::vectorised([&] {
        // Locals cannot alias the outputs.
        const Loop settings = loop;
        typename Loop::state local = state;
        settings.run(local, end, lane, writes);
        state = local;
    });
}

struct path_summary {
    int32_t far_off = 0; ///< starts that moved by many tolerances
    int32_t first_unsettled = INT32_MAX, first_without_room = INT32_MAX;

    GPUDSP_HD static void lower(int32_t& first, int32_t stretch)
    {
#ifdef __CUDA_ARCH__
        if (stretch < first)
            atomicMin(&first, stretch);
#else
        first = minimum(first, stretch);
#endif
    }
    GPUDSP_HD void note_far_off()
    {
#ifdef __CUDA_ARCH__
        atomicAdd(&far_off, 1);
#else
        far_off++;
#endif
    }
};

struct stretch_plan {
    stretch_slopes slopes;
    bool has_moved, must_run, needs_slopes;
};

/// Each stretch has three runs: from its start, and from two starts beside that.
constexpr int runs_a_stretch = 3;

template <class Loop>
struct loop_path {
    using state = typename Loop::state;

    Loop loop;
    state carried;
    int64_t end, length, count; ///< of the path, of a stretch, and of stretches
    int64_t skew;               ///< by which the first stretch is longer
    state* starts;
    state* ends; ///< by run, then stretch
    stretch_plan* plans;
    joint* joints;
    const state_gap* corrections;
    cf32* rings; ///< those of the starts and then of the ends, interleaved
    path_summary* summary;

    GPUDSP_HD int64_t begin_of(int64_t stretch) const
    {
        return minimum(carried.index + stretch * length + (stretch > 0 ? skew : 0), end);
    }
    /// A copy that has a ring of its own.
    GPUDSP_HD state in_slot(state copy, [[maybe_unused]] int64_t slot) const
    {
        if constexpr (Loop::has_ring)
            copy.ring = copy.ring.copied_to(rings + slot, (1 + runs_a_stretch) * count);
        return copy;
    }
    /// Beside `start`, in phase or in rate, and on the other side if a limit is in the way.
    GPUDSP_HD state beside(const state& start, bool in_rate) const
    {
        const loop_offset size = loop.probe(start);
        const loop_offset step = in_rate ? loop_offset{0, size.rate} : loop_offset{size.phase, 0};
        state up = start, down = start;
        loop.move(up, step);
        loop.move(down, {-step.phase, -step.rate});
        return size_of(start, up, in_rate) >= -0.5f * size_of(start, down, in_rate) ? up : down;
    }
    GPUDSP_HD float size_of(const state& from, const state& to, bool in_rate) const
    {
        const loop_offset seen = loop.gap(from, to).seen;
        return in_rate ? seen.rate : seen.phase;
    }
};

enum class run_purpose { survey, trial, output };

/// The one kernel that steps through samples, so that an output run repeats its trial exactly.
template <class Loop>
struct run_stretch : loop_path<Loop> {
    run_purpose purpose;
    int64_t threads;
    int in_block; ///< of a thread block's threads; a few leave more cache to each

    static constexpr int block = 256;

    GPUDSP_HD void operator()(int64_t place) const
    {
        const int64_t thread = place / block * in_block + place % block;
        if (place % block >= in_block || thread >= threads)
            return;
        const int64_t run = thread / this->count, stretch = thread - run * this->count;
        if (purpose == run_purpose::trial &&
            !(run == 0 ? this->plans[stretch].must_run : this->plans[stretch].needs_slopes))
            return;
        typename Loop::state state = start_of(run, stretch);
        const int64_t end = this->begin_of(stretch + 1);
        const bool writes = purpose == run_purpose::output;
#ifdef __CUDA_ARCH__
        this->loop.run(state, end, 0, writes);
#else
        run_on_host(this->loop, state, end, 0, writes);
#endif
        this->ends[thread] = state;
    }

    GPUDSP_HD typename Loop::state start_of(int64_t run, int64_t stretch) const
    {
        if constexpr (Loop::is_periodic)
            if (purpose == run_purpose::survey)
                return this->loop.guess(this->carried, this->begin_of(stretch),
                                        float(run) / runs_a_stretch);
        auto start = this->in_slot(this->starts[stretch], (1 + run) * this->count + stretch);
        if (Loop::shifts_freely && purpose == run_purpose::output)
            this->loop.shift(start, this->corrections[stretch].unseen);
        return run == 0 ? start : this->beside(start, run == 2);
    }
};

#ifdef __CUDACC__
/// A thread block is one warp, so the compiler sees that its threads branch alike.
template <class Loop>
__global__ void __launch_bounds__(warp)
    run_lanes_kernel(const __grid_constant__ Loop loop, typename Loop::state* lanes, int64_t end)
{
#ifdef __CUDA_ARCH__
    typename Loop::state state = lanes[blockIdx.x];
    loop.run_in_warp(state, end, blockIdx.x);
    __syncwarp();
    lanes[blockIdx.x] = state;
#endif
}
#endif

/// Enqueues each lane's steps up to `end`.
template <class Loop>
void run_lanes(queue& on, const Loop& loop, typename Loop::state* lanes, int64_t count, int64_t end)
{
#ifdef __CUDACC__
    if (on.cuda_stream())
        return launch(on, run_lanes_kernel<Loop>, {count, warp}, loop, lanes, end);
#endif
    on.call([=] {
        for (int64_t lane = 0; lane < count; lane++)
            run_on_host(loop, lanes[lane], end, lane, true);
    });
}

/// The detector pulls runs that begin evenly spaced towards the signal's phase. So the sum of their
/// ends, as phasors, estimates that phase.
template <class Loop>
struct surveyed_phase : loop_path<Loop> {
    GPUDSP_HD cf32 operator()(int64_t stretch) const
    {
        cf32 sum{};
        for (int run = 0; run < runs_a_stretch; run++)
            sum = sum + phasor(2 * this->loop.turns_at(this->ends[run * this->count + stretch],
                                                       this->begin_of(stretch + 1)));
        return sum;
    }
};

template <class Loop>
struct guess_start : loop_path<Loop> {
    const cf32* estimates; ///< at each stretch's end
    int neighbours;        ///< on each side, that are averaged
    float turns_a_stretch;

    GPUDSP_HD void operator()(int64_t stretch) const
    {
        auto start = this->carried;
        if constexpr (Loop::is_periodic) {
            if (stretch > 0)
                start = this->loop.guess(start, this->begin_of(stretch), mean_turns(stretch - 1));
        } else {
            start.index = start.written = this->begin_of(stretch);
        }
        this->starts[stretch] = this->in_slot(start, stretch);
        this->plans[stretch] = {{}, true, true, true};
    }

    GPUDSP_HD float mean_turns(int64_t centre) const
    {
        cf32 sum{};
        for (int away = -neighbours; away <= neighbours; away++)
            // The last stretch may be short.
            if (centre + away >= 0 && centre + away < this->count - 1)
                sum = sum + estimates[centre + away] * phasor(-2 * turns_a_stretch * float(away));
        return argument_of(sum) * float(0.5 / pi);
    }
};

template <class Loop>
struct measure_joint : loop_path<Loop> {
    GPUDSP_HD joint operator()(int64_t stretch) const
    {
        if (stretch == 0)
            return {};
        const int64_t before = stretch - 1;
        stretch_plan& plan = this->plans[before];
        if (plan.needs_slopes) {
            plan.slopes = {slope_of(before, false), slope_of(before, true)};
            // A run from the detector's crest tells nothing of the true path.
            constexpr float steepest = 1.5;
            if (!(fabsf(plan.slopes.by_phase.phase) < steepest &&
                  fabsf(plan.slopes.by_rate.rate) < steepest))
                plan.slopes = {};
        }
        stretch_slopes slopes = plan.slopes;
        // In single precision, small errors do not move a narrow loop's rate at all.
        constexpr float kept_unless_at_a_limit = 0.3f;
        if (this->size_of(this->starts[before], this->ends[before], true) == 0 &&
            slopes.by_rate.rate > kept_unless_at_a_limit) {
            slopes.by_phase.rate = 0;
            slopes.by_rate.rate = 1;
        }
        return {slopes, this->loop.gap(this->starts[stretch], this->ends[before]), plan.has_moved};
    }

    GPUDSP_HD loop_offset slope_of(int64_t stretch, bool in_rate) const
    {
        const auto& start = this->starts[stretch];
        const float step = this->size_of(start, this->beside(start, in_rate), in_rate);
        if (step == 0)
            return {};
        const auto& other_end = this->ends[(in_rate ? 2 : 1) * this->count + stretch];
        const loop_offset change = this->loop.gap(this->ends[stretch], other_end).seen;
        return {change.phase / step, change.rate / step};
    }
};

template <class Loop>
struct correct_start : loop_path<Loop> {
    GPUDSP_HD void operator()(int64_t stretch) const
    {
        const Loop& loop = this->loop;
        stretch_plan& plan = this->plans[stretch];
        plan.has_moved = plan.must_run = plan.needs_slopes = false;
        if (stretch > 0)
            correct(stretch, plan);
        if (plan.must_run)
            return path_summary::lower(this->summary->first_unsettled, int32_t(stretch));
        if constexpr (Loop::shifts_freely && !Loop::has_ring) {
            auto last = this->ends[stretch];
            loop.shift(last, this->corrections[stretch].unseen);
            if (last.written + loop.outputs_a_step() - 1 > loop.ports.room)
                path_summary::lower(this->summary->first_without_room, int32_t(stretch));
        }
    }

    GPUDSP_HD void correct(int64_t stretch, stretch_plan& plan) const
    {
        const Loop& loop = this->loop;
        const auto& start = this->starts[stretch];
        const joint& here = this->joints[stretch];
        const loop_offset change = here.before.times(this->corrections[stretch - 1].seen);
        const loop_offset probe = loop.probe(start);
        constexpr float probes_in_a_straight_line = 10;
        const bool is_believed =
            fabsf(change.phase) <=
                (Loop::is_periodic ? probes_in_a_straight_line * probe.phase : FLT_MAX) &&
            fabsf(change.rate) <= FLT_MAX;
        auto next = this->ends[stretch - 1];
        if (is_believed)
            loop.move(next, change);
        if (!Loop::shifts_freely)
            loop.shift(next, this->corrections[stretch - 1].unseen);
        constexpr float far = 16;
        const float distance = loop.distance(start, next);
        if (!(distance < far))
            this->summary->note_far_off();
        // A correction may by chance undo a gap, so the gap itself must be small too.
        plan.has_moved = !(distance <= 1 && loop.distance(start, this->ends[stretch - 1]) <= 2);
        plan.must_run = plan.has_moved || (Loop::has_history && here.follows_a_move);
        if (!plan.must_run)
            return;
        const loop_offset moved = loop.gap(start, next).seen;
        plan.needs_slopes =
            !(fabsf(moved.phase) <= 2 * probe.phase) || !(fabsf(moved.rate) <= 2 * probe.rate);
        this->starts[stretch] = this->in_slot(next, stretch);
    }
};

/// Puts the ring of a stretch's end where it can be downloaded in one piece.
template <class State>
struct gather_ring {
    const State* state;
    cf32* to;
    GPUDSP_HD void operator()(int64_t place) const { to[place] = state->ring.at(int(place)); }
};

} // namespace gr::gpudsp::maths
