#pragma once

// Runs a tracking loop: in parallel in time where its path settles, else in order on the host, and
// with several lanes, in order on a warp for each.
//
// The path is cut into stretches that do not overlap, and the states at their starts are guessed.
// Each pass runs the loop itself through every stretch, and a scan then corrects the starts. Once
// each stretch ends where the next one starts, the path is the serial loop's. All that lies before
// the first start that still moves is final.

#include "core/mirrored.h"
#include "core/support.h"
#include "ops/loops/attempts.h"
#include "ops/loops/host_stage.h"
#include "ops/loops/passes.cuh"

namespace gr::gpudsp {

template <class Loop>
class loop_solver {
public:
    using state = typename Loop::state;

    explicit loop_solver(const op& owner) : d_owner(owner), d_stage(owner), d_scan(owner) {}

    void begin_call(const loop_ports& ports, const port_sizes& sizes)
    {
        d_ports = ports;
        d_stage.begin_call(ports, sizes);
    }
    void end_call(const std::vector<state>& lanes) { d_stage.flush(lanes[0].written); }
    void reset() { d_schedule = {}; }
    /// The input items that were solved in parallel.
    int64_t parallel_items() const { return d_parallel_items; }

    /// Up to the input item `end`, or until the room is used. The two loops differ in where their
    /// tables lie. One lane's ring is in the host's memory, and those of several in the device's.
    void advance(Loop on_device, Loop on_host, std::vector<state>& lanes, int64_t end,
                 bool in_order = false)
    {
        on_device.ports = d_ports;
        if (d_owner.queue().is_dry_run())
            return load_kernels(on_device, lanes);
        if (lanes.size() > 1)
            return advance_lanes(on_device, lanes, end);
        state& now = lanes[0];
        const double step = on_host.items_a_step();
        in_order |= d_owner.device().is_host() || !(on_host.response_items() < slowest_response);
        if constexpr (Loop::has_ring)
            in_order |= now.ring.length > longest_ring;
        while (now.index < end && now.written + on_host.outputs_a_step() <= d_ports.room) {
            const int64_t begin = now.index;
            const auto available =
                std::min(int64_t(double(end - begin) / step),
                         (d_ports.room - now.written) / on_host.outputs_a_step());
            if (const int64_t steps = in_order ? 0 : d_schedule.steps_to_try(available)) {
                d_stage.flush(now.written);
                const int64_t last =
                    steps == available ? end : begin + int64_t(double(steps) * step);
                const bool has_settled = attempt(on_device, now, last);
                d_parallel_items += now.index - begin;
                d_schedule.note_attempt(
                    steps, has_settled
                               ? steps
                               : std::min(int64_t(double(now.index - begin) / step), steps - 1));
                if (now.index > begin)
                    continue;
            }
            const auto paused = int64_t(double(d_schedule.pause()) * step) + 1;
            const int64_t longest = d_schedule.pause() ? std::min(paused, piece) : piece;
            const int64_t last = std::min(end, begin + longest);
            on_host.ports = d_stage.covering(begin - on_host.margin(), last + on_host.reach(),
                                             now.written, last - begin + on_host.outputs_a_step());
            maths::run_on_host(on_host, now, last, 0, true);
            d_schedule.note_steps_in_order(int64_t(double(now.index - begin) / step) + 1);
        }
    }

private:
    using path = maths::loop_path<Loop>;
    /// A stretch takes a thread half the square of this in steps, and must not wake a watchdog.
    static constexpr int longest_ring = 512;
    static constexpr int64_t piece = host_stage::window / 2;
    /// In items. A periodic loop's first guess would need more than `max_neighbours` beyond it.
    static constexpr double slowest_response = Loop::is_periodic ? 1 << 20 : INFINITY;

    void run(const path& along, maths::run_purpose purpose, int64_t threads)
    {
        using job = maths::run_stretch<Loop>;
        constexpr int64_t enough_blocks = 512;
        const auto in_block =
            int(std::clamp<int64_t>(threads / enough_blocks / warp * warp, warp, job::block));
        for_each(d_owner.queue(), divide_up(threads, in_block) * job::block,
                 job{along, purpose, threads, in_block});
    }

    void advance_lanes(const Loop& loop, std::vector<state>& lanes, int64_t end)
    {
        queue& on = d_owner.queue();
        const auto count = int64_t(lanes.size());
        state* placed = d_ends.reserve(d_owner.device(), count);
        on.upload(placed, lanes.data(), count * sizeof(state));
        // Short enough for a GPU's watchdog, and for a CPU's cache to hold all lanes' samples.
        int64_t longest = d_owner.device().is_host() ? 256 : 1 << 14;
        if constexpr (Loop::has_ring)
            longest = std::min<int64_t>(longest, (1 << 22) / lanes[0].ring.length / 8 * 8);
        int64_t reached = end;
        for (const state& each : lanes)
            reached = std::min(reached, each.index);
        while (reached < end) {
            reached = std::min(reached + longest, end);
            maths::run_lanes(on, loop, placed, count, reached);
        }
        on.download(lanes.data(), placed, count * sizeof(state));
        on.finish();
    }

    path path_for(const Loop& loop, const state& now, int64_t end)
    {
        // A stretch is about as long as the loop's memory. An odd number of cache sectors spreads
        // the threads' loads over the cache.
        constexpr double fewest_steps = 64, most_steps = 1024;
        const double step = loop.items_a_step();
        int64_t length = int64_t(
            std::clamp<double>(loop.response_items(), fewest_steps * step, most_steps * step));
        if constexpr (Loop::has_ring)
            length = std::max<int64_t>(length, 4 * now.ring.length);
        length = (length / 8 | 1) * 8;
        const int64_t skew = loop.items_to_midstep(now);
        const int64_t count = std::max<int64_t>(divide_up(end - now.index - skew, length), 1);
        gpudsp::device& device = d_owner.device();
        path along{loop, now, end, length, count, skew};
        along.starts = d_starts.reserve(device, count);
        along.ends = d_ends.reserve(device, maths::runs_a_stretch * count);
        along.plans = d_plans.reserve(device, count);
        along.joints = d_joints.reserve(device, count);
        along.summary = d_summary.reserve(device, 1);
        if constexpr (Loop::has_ring) {
            along.rings =
                d_rings.reserve(device, (1 + maths::runs_a_stretch) * count * now.ring.length);
            along.carried.ring.first = d_carried_ring.reserve(device, now.ring.length);
        }
        return along;
    }

    void guess(const path& along)
    {
        maths::guess_start<Loop> guesses{along};
        if constexpr (Loop::is_periodic) {
            constexpr double max_neighbours = 256;
            cf32* estimates = d_estimates.reserve(d_owner.device(), along.count);
            run(along, maths::run_purpose::survey, maths::runs_a_stretch * along.count);
            generate(d_owner.queue(), estimates, along.count, maths::surveyed_phase<Loop>{along});
            const auto length = double(along.length);
            guesses.estimates = estimates;
            guesses.neighbours =
                int(std::min(along.loop.response_items() / length, max_neighbours));
            guesses.turns_a_stretch =
                float(std::remainder(along.loop.turns_an_item(along.carried) * length, 1.0));
        }
        for_each(d_owner.queue(), along.count, guesses);
    }

    void enqueue_pass(path& along)
    {
        run(along, maths::run_purpose::trial, maths::runs_a_stretch * along.count);
        generate(d_owner.queue(), along.joints, along.count, maths::measure_joint<Loop>{along});
        along.corrections =
            d_scan.corrections(along.joints, along.count, along.loop.shift_gain(along.length));
        for_each(d_owner.queue(), along.count, maths::correct_start<Loop>{along});
    }

    maths::path_summary settle(path& along)
    {
        // A pass takes as long as a few thousand steps on the host, however few starts move.
        constexpr int64_t steps_a_pass = 1 << 13, fewest_passes = 16, most_passes = 64;
        constexpr int passes_between_looks = 4;
        const auto steps = int64_t(double(along.count * along.length) / along.loop.items_a_step());
        const int64_t passes = std::clamp(steps / steps_a_pass, fewest_passes, most_passes);
        static const maths::path_summary blank;
        maths::path_summary found;
        int64_t at_last_look = INT32_MAX;
        for (int pass = 1; pass <= passes; pass++) {
            d_owner.queue().upload(along.summary, &blank, sizeof blank);
            enqueue_pass(along);
            found = d_summary.read(d_owner.queue(), 1)[0];
            if (found.first_unsettled == INT32_MAX)
                break;
            if (pass % passes_between_looks == 0) {
                const bool is_stuck = 8 * int64_t(found.far_off) > along.count &&
                                      4 * int64_t(found.far_off) > 3 * at_last_look;
                if (is_stuck)
                    break;
                at_last_look = found.far_off;
            }
        }
        return found;
    }

    /// Writes the outputs of as much as settles, and moves `now` there. Tells if that was all.
    bool attempt(const Loop& loop, state& now, int64_t end)
    {
        queue& on = d_owner.queue();
        path along = path_for(loop, now, end);
        if constexpr (Loop::has_ring)
            on.upload(along.carried.ring.first, now.ring.first, now.ring.length * sizeof(cf32));
        guess(along);
        const maths::path_summary found = settle(along);
        const int64_t final = std::min<int64_t>(
            along.count, std::min(found.first_unsettled, found.first_without_room));
        if (final == 0)
            return false;
        run(along, maths::run_purpose::output, final);
        const state* last = along.ends + final - 1;
        state reached;
        on.download(&reached, last, sizeof reached);
        if constexpr (Loop::has_ring) {
            for_each(on, now.ring.length,
                     maths::gather_ring<state>{last, along.carried.ring.first});
            on.download(now.ring.first, along.carried.ring.first, now.ring.length * sizeof(cf32));
        }
        on.finish();
        if constexpr (Loop::has_ring)
            reached.ring = {now.ring.first, 1, now.ring.length, reached.ring.oldest};
        now = reached;
        return final < found.first_unsettled;
    }

    void load_kernels(const Loop& loop, const std::vector<state>& lanes)
    {
        if (d_owner.device().is_host())
            return;
        if (lanes.size() > 1)
            return maths::run_lanes(d_owner.queue(), loop, nullptr, 1, 0);
        path along = path_for(loop, lanes[0], lanes[0].index + 1);
        guess(along);
        enqueue_pass(along);
    }

    const op& d_owner;
    loop_ports d_ports{};
    host_stage d_stage;
    attempt_schedule d_schedule;
    int64_t d_parallel_items = 0;
    joint_scan d_scan;
    device_array<state> d_starts, d_ends;
    device_array<maths::stretch_plan> d_plans;
    device_array<joint> d_joints;
    device_array<maths::path_summary> d_summary;
    device_array<cf32> d_estimates, d_rings, d_carried_ring;
};

} // namespace gr::gpudsp
