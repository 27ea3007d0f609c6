#pragma once

// Recursions that are parallel in time. The effect of a stretch of samples on the state is a map,
// and maps compose, so three passes suffice: each stretch's map, the state at each stretch's start,
// and the outputs. The CPU just steps.
//
// A recursion R has these types and const members:
//   state, map, input, output
//   input load(int64_t index)            index counts samples, lane by lane within an item
//   output step(state&, input, int64_t index)
//   map identity()
//   map then(map, input)                 the same map, followed by one sample
//   map compose(map first, map second)
//   state apply(map, state)
// It may also have `map of_run(const input*)`: a quicker way to the map of scan_run<R> samples.
// If its maps are not right from every state, it has `bool holds(map, state)`, and the samples of a
// run whose map fails are stepped through in order.
//
// Many cards are slow in double precision. So R may go through the samples of a run in single
// precision, where roundings cannot gather, with these. `place` counts from the run's start.
//   run_map, whose default is the identity, and run_state
//   run_map then_in_run(run_map, input, int place)
//   map widened(run_map)
//   run_state narrowed(state)
//   output step_in_run(run_state&, input, int place)

#include "core/support.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {

/// The neighbouring samples that a GPU thread takes: enough to outweigh the scan of the threads'
/// maps, within 36 KiB for a thread block's tile.
constexpr int scan_run_for(size_t sample_bytes)
{
    return sample_bytes > 8 ? 8 : sample_bytes > 4 ? 16 : 32;
}
template <class R>
constexpr int scan_run = scan_run_for(std::max(sizeof(typename R::input),
                                               sizeof(typename R::output)));

template <class R, class = void>
constexpr bool maps_may_fail = false;
template <class R>
constexpr bool maps_may_fail<R, std::void_t<decltype(&R::holds)>> = true;

template <class R>
struct scan_job {
    R recursion;
    typename R::output* out;
    const typename R::state* before; ///< by lane
    typename R::state* after;
    int64_t rows, lanes;
    int64_t stretch_rows, stretches;
    typename R::map* maps;     ///< by stretch, then lane
    typename R::state* starts; ///< likewise
    bool* stepped;             ///< likewise: its map did not hold, so it was done in order

    GPUDSP_HD typename R::state step_through(typename R::state state, int64_t lane, int64_t begin,
                                             int64_t end) const
    {
        for (int64_t index = begin * lanes + lane; index < end * lanes; index += lanes)
            out[index] = recursion.step(state, recursion.load(index), index);
        return state;
    }

    /// Finds each stretch's start from the one before, and steps through those whose map fails.
    GPUDSP_HD void chain_stretches(int64_t lane) const
    {
        typename R::state state = before[lane];
        for (int64_t stretch = 0; stretch < stretches; stretch++) {
            const int64_t index = stretch * lanes + lane, begin = stretch * stretch_rows;
            const typename R::map map = maps[index];
            bool holds = true;
            if constexpr (maps_may_fail<R>)
                holds = recursion.holds(map, state);
            starts[index] = state;
            stepped[index] = !holds;
            state = holds ? recursion.apply(map, state)
                          : step_through(state, lane, begin, minimum(begin + stretch_rows, rows));
        }
        after[lane] = state;
    }

    void run_on_cpu() const
    {
        const scan_job local = *this; // a local cannot alias the output
        if (lanes == 1) {
            after[0] = local.step_through(before[0], 0, 0, rows);
            return;
        }
        typename R::state* __restrict states = after;
        std::copy_n(before, lanes, states);
        for (int64_t first = 0; first < local.rows * local.lanes; first += local.lanes)
            for (int64_t lane = 0; lane < local.lanes; lane++)
                local.out[first + lane] = local.recursion.step(
                    states[lane], local.recursion.load(first + lane), first + lane);
    }
};

#ifdef __CUDACC__
namespace detail {

// With several lanes, neighbouring threads take neighbouring lanes, and each a stretch of rows.

template <class R, bool Outputs>
struct lane_stretch : scan_job<R> {
    __device__ void operator()(int64_t index) const
    {
        const int64_t stretch = index / this->lanes, lane = index - stretch * this->lanes;
        const int64_t begin = stretch * this->stretch_rows,
                      end = minimum(begin + this->stretch_rows, this->rows);
        if constexpr (Outputs) {
            if (this->stepped[index])
                return;
            const auto last = this->step_through(this->starts[index], lane, begin, end);
            if (end == this->rows)
                this->after[lane] = last;
        } else {
            auto map = this->recursion.identity();
#pragma unroll 4
            for (int64_t row = begin; row < end; row++)
                map = this->recursion.then(map, this->recursion.load(row * this->lanes + lane));
            this->maps[index] = map;
        }
    }
};

template <class R>
struct lane_starts : scan_job<R> {
    __device__ void operator()(int64_t lane) const { this->chain_stretches(lane); }
};

// With one lane, a stretch is a thread block's tile, which passes through shared memory so that
// each thread gets a run of neighbouring samples.

constexpr int scan_threads = 256, warp_threads = 32;

/// A sample's output takes its input's place.
template <class R>
union scan_slot {
    typename R::input input;
    typename R::output output;
};

template <class R, class = void>
constexpr bool has_run_map = false;
template <class R>
constexpr bool has_run_map<R, std::void_t<decltype(&R::of_run)>> = true;

template <class R, class = void>
constexpr bool has_single_runs = false;
template <class R>
constexpr bool has_single_runs<R, std::void_t<typename R::run_state>> = true;

template <class Map>
__device__ __forceinline__ Map shuffled_up(const Map& map, int distance)
{
    static_assert(sizeof(Map) % sizeof(uint32_t) == 0);
    uint32_t words[sizeof(Map) / sizeof(uint32_t)];
    memcpy(words, &map, sizeof map);
    GPUDSP_UNROLL
    for (uint32_t& word : words)
        word = __shfl_up_sync(~0u, word, distance);
    Map moved;
    memcpy(&moved, words, sizeof moved);
    return moved;
}

/// The maps of a thread block's threads, composed within each warp. Every thread must make one.
template <class R>
class block_scan {
public:
    using map = typename R::map;

    __device__ __forceinline__ block_scan(const R& recursion, map own) : d_recursion(recursion)
    {
        GPUDSP_UNROLL
        for (int distance = 1; distance < warp_threads; distance *= 2)
            if (const map earlier = shuffled_up(own, distance); member() >= distance)
                own = recursion.compose(earlier, own);
        if (member() == warp_threads - 1)
            warp_totals()[warp()] = own;
        d_earlier_members = shuffled_up(own, 1);
        __syncthreads();
    }

    __device__ __forceinline__ map total() const
    {
        map all = warp_totals()[0];
        for (int other = 1; other < warps; other++)
            all = d_recursion.compose(all, warp_totals()[other]);
        return all;
    }

    /// The state at this thread's start, from that at the thread block's.
    __device__ __forceinline__ typename R::state own_start(typename R::state state) const
    {
        for (int other = 0; other < warp(); other++)
            state = d_recursion.apply(warp_totals()[other], state);
        return own_start_in_warp(state);
    }
    /// Likewise, from that at its warp's.
    __device__ __forceinline__ typename R::state own_start_in_warp(typename R::state state) const
    {
        return member() == 0 ? state : d_recursion.apply(d_earlier_members, state);
    }

    static constexpr int warps = scan_threads / warp_threads;
    __device__ static int member() { return int(threadIdx.x % warp_threads); }
    __device__ static int warp() { return int(threadIdx.x / warp_threads); }
    __device__ static map* warp_totals()
    {
        __shared__ map totals[warps];
        return totals;
    }

private:
    const R& d_recursion;
    map d_earlier_members;
};

/// A thread block's part in one tile. `Whole` tiles, which are all but the last, need no bounds
/// checks.
template <class R, bool Whole>
class scan_tile {
public:
    using state = typename R::state;
    using map = typename R::map;

    /// Loads the tile, and finds the map of this thread's run.
    __device__ __forceinline__ scan_tile(const scan_job<R>& job, int64_t tile)
        : d_job(job), d_first(tile * scan_threads * run),
          d_count(Whole ? scan_threads * run : int(job.rows - d_first)),
          d_own_count(Whole ? run : minimum(run, d_count - thread() * run))
    {
        load();
        __syncthreads();
        d_map = map_of_run();
    }

    __device__ __forceinline__ block_scan<R> scan() const { return {d_job.recursion, d_map}; }

    /// From the state at this thread's start.
    __device__ __forceinline__ void write_outputs(state from) const
    {
        const R& recursion = d_job.recursion;
        const bool ends_the_call = d_own_count > 0 && first_of_run() + d_own_count == d_job.rows;
        if constexpr (Whole && has_single_runs<R>) {
            if (ends_the_call)
                d_job.after[0] = state_after_run(from);
            auto narrow = recursion.narrowed(from);
            GPUDSP_UNROLL
            for (int i = 0; i < run; i++)
                own()[i].output = recursion.step_in_run(narrow, own()[i].input, i);
        } else {
#pragma unroll unrolled
            for (int i = 0; i < d_own_count; i++)
                own()[i].output = recursion.step(from, own()[i].input, first_of_run() + i);
            if (ends_the_call)
                d_job.after[0] = from;
        }
        __syncthreads();
#pragma unroll unrolled
        for (int i = 0; i < run; i++)
            if (Whole || thread() + i * scan_threads < d_count)
                d_job.out[d_first + thread() + i * scan_threads] = column()[i * across].output;
    }

    /// For a tile whose map fails: the state passes from warp to warp, and in one whose map fails
    /// from thread to thread. Writes the outputs, and returns the state after the tile.
    __device__ state go_in_order(state carried) const
    {
        __shared__ state after_warp;
        const block_scan<R> warps = scan();
        state own_start = carried;
        for (int turn = 0; turn < warps.warps; turn++) {
            if (const map total = warps.warp_totals()[turn];
                d_job.recursion.holds(total, carried)) {
                own_start = turn == warps.warp() ? warps.own_start_in_warp(carried) : own_start;
                carried = d_job.recursion.apply(total, carried);
                continue;
            }
            for (int member = 0; turn == warps.warp() && member < warp_threads; member++) {
                if (member == warps.member())
                    carried = state_after_run(own_start = carried);
                carried = __shfl_sync(~0u, carried, member);
            }
            if (thread() == turn * warp_threads)
                after_warp = carried;
            __syncthreads();
            carried = after_warp;
            __syncthreads();
        }
        write_outputs(own_start);
        __syncthreads(); // the next tile takes the same shared memory
        return carried;
    }

private:
    static constexpr int run = scan_run<R>, unrolled = Whole ? run : 1;
    // A spare slot after each run makes the runs begin in different banks.
    static constexpr int across = scan_threads + scan_threads / run;

    __device__ static int thread() { return int(threadIdx.x); }
    __device__ static scan_slot<R>* column()
    {
        return shared_array<scan_slot<R>>() + thread() + thread() / run;
    }
    __device__ static scan_slot<R>* own()
    {
        return shared_array<scan_slot<R>>() + thread() * (run + 1);
    }
    __device__ int64_t first_of_run() const { return d_first + thread() * run; }

    __device__ __forceinline__ void load() const
    {
        const R& recursion = d_job.recursion;
        if constexpr (Whole) {
            typename R::input inputs[run]; // every load goes out before the first store
            GPUDSP_UNROLL
            for (int i = 0; i < run; i++)
                inputs[i] = recursion.load(d_first + thread() + i * scan_threads);
            GPUDSP_UNROLL
            for (int i = 0; i < run; i++)
                column()[i * across].input = inputs[i];
        } else {
#pragma unroll 4
            for (int i = 0; thread() + i * scan_threads < d_count; i++)
                column()[i * across].input = recursion.load(d_first + thread() + i * scan_threads);
        }
    }

    __device__ __forceinline__ map map_of_run() const
    {
        const R& recursion = d_job.recursion;
        if constexpr (Whole && has_single_runs<R>) {
            typename R::run_map so_far{};
            GPUDSP_UNROLL
            for (int i = 0; i < run; i++)
                so_far = recursion.then_in_run(so_far, own()[i].input, i);
            return recursion.widened(so_far);
        } else if constexpr (Whole && has_run_map<R>) {
            static_assert(sizeof(scan_slot<R>) == sizeof(typename R::input));
            return recursion.of_run(&own()->input);
        } else {
            map so_far = recursion.identity();
#pragma unroll unrolled
            for (int i = 0; i < d_own_count; i++)
                so_far = recursion.then(so_far, own()[i].input);
            return so_far;
        }
    }

    __device__ __forceinline__ state state_after_run(state from) const
    {
        const R& recursion = d_job.recursion;
        if constexpr (maps_may_fail<R>)
            if (!recursion.holds(d_map, from)) {
#pragma unroll unrolled
                for (int i = 0; i < d_own_count; i++)
                    recursion.step(from, own()[i].input, first_of_run() + i);
                return from;
            }
        return recursion.apply(d_map, from);
    }

    const scan_job<R>& d_job;
    int64_t d_first;
    int d_count, d_own_count;
    map d_map;
};

template <class R, class Use>
__device__ __forceinline__ void with_tile(const scan_job<R>& job, int64_t tile, const Use& use)
{
    if ((tile + 1) * job.stretch_rows <= job.rows)
        use(scan_tile<R, true>(job, tile));
    else
        use(scan_tile<R, false>(job, tile));
}

template <class R>
__global__ void __launch_bounds__(scan_threads)
    scan_maps_kernel(const __grid_constant__ scan_job<R> job)
{
    // It goes backwards: a writer's last samples, and then its own, are still cached.
    const int64_t tile = gridDim.x - 1 - blockIdx.x;
    with_tile(job, tile, [&](const auto& loaded) {
        if (const block_scan<R> scan = loaded.scan(); threadIdx.x == 0)
            job.maps[tile] = scan.total();
    });
}

template <class R>
__global__ void __launch_bounds__(scan_threads)
    scan_outputs_kernel(const __grid_constant__ scan_job<R> job)
{
    if (!maps_may_fail<R> || !job.stepped[blockIdx.x])
        with_tile(job, blockIdx.x, [&](const auto& loaded) {
            loaded.write_outputs(loaded.scan().own_start(job.starts[blockIdx.x]));
        });
}

/// All threads follow the state from tile to tile, and share each tile whose map fails.
template <class R>
__device__ void chain_tiles(const scan_job<R>& job)
{
    auto state = job.before[0];
    for (int64_t tile = 0; tile < job.stretches; tile++) {
        const typename R::map map = job.maps[tile];
        const bool holds = job.recursion.holds(map, state);
        if (threadIdx.x == 0) {
            job.starts[tile] = state;
            job.stepped[tile] = !holds;
        }
        if (holds)
            state = job.recursion.apply(map, state);
        else
            with_tile(job, tile, [&](const auto& loaded) { state = loaded.go_in_order(state); });
    }
}

template <class R>
__global__ void __launch_bounds__(scan_threads)
    scan_starts_kernel(const __grid_constant__ scan_job<R> job)
{
    const R& recursion = job.recursion;
    const int64_t each = divide_up(job.stretches, scan_threads), begin = threadIdx.x * each;
    const int64_t end = minimum(begin + each, job.stretches);
    const typename R::map* __restrict maps = job.maps;
    typename R::state* __restrict starts = job.starts;
    auto map = recursion.identity();
#pragma unroll 8
    for (int64_t tile = begin; tile < end; tile++)
        map = recursion.compose(map, maps[tile]);
    const block_scan<R> scan(recursion, map);
    if constexpr (maps_may_fail<R>)
        if (!recursion.holds(scan.total(), job.before[0]))
            return chain_tiles(job);
    auto state = scan.own_start(job.before[0]);
#pragma unroll 8
    for (int64_t tile = begin; tile < end; tile++) {
        starts[tile] = state;
        job.stepped[tile] = false;
        state = recursion.apply(maps[tile], state);
    }
}

} // namespace detail
#endif

/// Runs a recursion over a stream, and carries each lane's state from call to call.
template <class R>
class scanner {
public:
    using state = typename R::state;

    scanner(const op& owner, int64_t lanes) : d_owner(owner), d_lanes(lanes)
    {
        d_next.reserve(owner.device(), lanes);
        fill({});
    }

    void fill(state every_lane) { d_state.assign(d_owner, std::vector(d_lanes, every_lane)); }
    state first_lane() const { return d_state.read(d_owner.queue(), 1)[0]; }
    /// In the device's memory, by lane.
    state* states() const { return d_state.get(); }

    void run(const R& recursion, typename R::output* out, int64_t rows)
    {
        try_out(recursion, out, rows);
        if (!d_owner.queue().is_dry_run())
            std::swap(d_state, d_next);
    }
    /// The outputs, without moving on: it may be repeated.
    void try_out(const R& recursion, typename R::output* out, int64_t rows)
    {
        const scan_job<R> job{recursion, out, d_state.get(), d_next.get(), rows, d_lanes};
        queue& on = d_owner.queue();
#ifdef __CUDACC__
        if (on.cuda_stream())
            return launch_passes(on, job);
#endif
        on.call([job] { detail::vectorised([&] { job.run_on_cpu(); }); });
    }

private:
#ifdef __CUDACC__
    void launch_passes(queue& on, scan_job<R> job)
    {
        using namespace detail;
        // Enough threads to fill a GPU, but no more stretches than one thread can chain quickly.
        constexpr int64_t enough_threads = 1 << 18, max_stretches = 1024, shortest_stretch = 16;
        const int64_t wanted = std::clamp<int64_t>(enough_threads / d_lanes, 1, max_stretches);
        job.stretch_rows = d_lanes == 1 ? scan_threads * scan_run<R>
                                        : std::max(divide_up(job.rows, wanted), shortest_stretch);
        job.stretches = divide_up(job.rows, job.stretch_rows);
        const int64_t pieces = job.stretches * d_lanes;
        job.maps = d_maps.reserve(d_owner.device(), pieces);
        job.starts = d_starts.reserve(d_owner.device(), pieces);
        job.stepped = d_stepped.reserve(d_owner.device(), pieces);
        if (d_lanes > 1) {
            launch_each(on, pieces, lane_stretch<R, false>{job});
            launch_each(on, d_lanes, lane_starts<R>{job});
            return launch_each(on, pieces, lane_stretch<R, true>{job});
        }
        const launch_shape tiles{pieces, scan_threads,
                                 sizeof(scan_slot<R>) * scan_threads * (scan_run<R> + 1)};
        launch(on, scan_maps_kernel<R>, tiles, job);
        launch(on, scan_starts_kernel<R>,
               {1, scan_threads, maps_may_fail<R> ? tiles.shared_bytes : 0}, job);
        launch(on, scan_outputs_kernel<R>, tiles, job);
    }
#endif

    const op& d_owner;
    int64_t d_lanes;
    device_array<state> d_state, d_next, d_starts;
    device_array<typename R::map> d_maps;
    device_array<bool> d_stepped;
};

/// The part of a recursion that is s <- pole * s + input, in double precision. `Derived` has
/// pull(input), which is the second term.
template <class Derived, class State, class Input>
struct one_pole {
    using state = State;
    using input = Input;
    struct map {
        double gain;
        State offset;
    };

    double pole;

    GPUDSP_HD State stepped(State from, Input next) const
    {
        return pole * from + static_cast<const Derived&>(*this).pull(next);
    }
    GPUDSP_HD map identity() const { return {1, {}}; }
    GPUDSP_HD map then(map so_far, Input next) const
    {
        return {pole * so_far.gain, stepped(so_far.offset, next)};
    }
    GPUDSP_HD map compose(map first, map second) const
    {
        return {first.gain * second.gain, apply(second, first.offset)};
    }
    GPUDSP_HD State apply(map of, State from) const { return of.gain * from + of.offset; }
};

} // namespace gr::gpudsp
