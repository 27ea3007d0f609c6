#include "ops/adaptive/gradient_lattice.h"
#include "ops/adaptive/least_squares_lattice.h"

#include <gnuradio/gpudsp/launch.h>

#include <cstring>

namespace gr::gpudsp {
namespace {

constexpr unsigned all_lanes = 0xffffffff;

/// A round takes about a microsecond to pass between tiles, so speed comes from the number of
/// samples in flight. These fill a multiprocessor's registers and half its shared memory.
template <class Lattice, class T>
struct long_tile {
    static constexpr int run_bytes = std::is_same_v<Lattice, gradient_lattice> ? 56 : 40;
    static constexpr int threads = 128, run = run_bytes / sizeof(T), blocks_per_sm = 4, group = 8;
};
/// A short call is bound by latency, so it is spread thinly.
struct short_tile {
    static constexpr int threads = 128, run = 2, blocks_per_sm = 1, group = 32;
};
constexpr int64_t longest_short_call = 32768;

/// A thread's array in shared memory, interleaved with the other threads'.
template <class S, int Threads>
struct shared_run {
    S* first;
    __device__ __forceinline__ S& operator[](int i) const { return first[i * Threads]; }
};

/// What a tile tells those after it, each round, is a map and an edge. Words go in pairs.
template <class T>
__host__ __device__ constexpr int message_words(int map_reals)
{
    return int(divide_up((map_reals + 2) * int64_t(sizeof(T)), 8)) * 2;
}

/// Each 64-bit word holds 32 bits of a message and the launch's number. A word is written whole,
/// so it needs no fence, and no sample value can pass for one that has arrived.
template <class Lattice, class T>
struct mailbox {
    static constexpr int box_words = message_words<T>(Lattice::map_reals);
    uint64_t* words;
    uint32_t stamp;

    template <class Map>
    __device__ __forceinline__ void send(int box, const Map& map, cx<T> edge) const
    {
        constexpr int count = message_words<T>(Map::size);
        uint32_t parts[count] = {};
        memcpy(parts, &edge, sizeof edge);
        memcpy(parts + sizeof edge / sizeof(uint32_t), &map, sizeof map);
        GPUDSP_UNROLL
        for (int i = 0; i < count; i += 2)
            asm volatile("st.relaxed.gpu.global.v2.u64 [%0], {%1, %2};" ::"l"(
                             words + int64_t(box) * box_words + i),
                         "l"(uint64_t(stamp) << 32 | parts[i]),
                         "l"(uint64_t(stamp) << 32 | parts[i + 1]));
    }

    template <class Map>
    __device__ __forceinline__ void receive(int box, Map& map, cx<T>& edge) const
    {
        constexpr int count = message_words<T>(Map::size);
        uint32_t parts[count];
        for (bool whole = false; !whole;) {
            whole = true;
            GPUDSP_UNROLL
            for (int i = 0; i < count; i += 2) {
                uint64_t a = 0, b = 0;
                asm volatile("ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2];"
                             : "=l"(a), "=l"(b)
                             : "l"(words + int64_t(box) * box_words + i));
                parts[i] = uint32_t(a);
                parts[i + 1] = uint32_t(b);
                whole &= (a >> 32 == stamp) & (b >> 32 == stamp);
            }
        }
        memcpy(&edge, parts, sizeof edge);
        memcpy(&map, parts + sizeof edge / sizeof(uint32_t), sizeof map);
    }
};

template <class Map>
__device__ __forceinline__ Map from_below(Map map, int distance)
{
    GPUDSP_UNROLL
    for (int i = 0; i < Map::size; i++)
        map.values[i] = __shfl_up_sync(all_lanes, map.values[i], distance);
    return map;
}

template <class Map>
__device__ __forceinline__ Map from_lane(Map map, int lane)
{
    GPUDSP_UNROLL
    for (int i = 0; i < Map::size; i++)
        map.values[i] = __shfl_sync(all_lanes, map.values[i], lane);
    return map;
}

template <int Lanes, class Map>
__device__ __forceinline__ Map inclusive_scan(Map map)
{
    GPUDSP_UNROLL
    for (int distance = 1; distance < Lanes; distance *= 2) {
        const Map earlier = from_below(map, distance);
        if (int(threadIdx.x % warp) >= distance)
            map = earlier.followed_by(map);
    }
    return map;
}

/// A thread block as workers. Tiles form groups. Each sends its own map, except a group's
/// last, which sends the state that it leaves. So what a tile combines, and in which order, never
/// depends on timing, and neither do the bits of the result.
template <class Lattice, class T, class Tile, bool Last>
struct block_team {
    static constexpr int warps = Tile::threads / warp;
    template <class Map>
    struct exchange {
        struct alignas(16) {
            Map map;
            cx<T> edge;
        } ends[warps];
        struct alignas(16) {
            typename Map::state state;
        } starts[warps];
    };

    template <class Map>
    __device__ __forceinline__ typename Map::state scan(int round, Map map, cx<T> edge) const
    {
        __shared__ exchange<Map> shared;
        const int member = int(threadIdx.x % warp), own_warp = int(threadIdx.x / warp);
        map = inclusive_scan<warp>(map);
        if (member == warp - 1)
            shared.ends[own_warp] = {map, edge};
        __syncthreads();
        if (own_warp == 0)
            find_warp_starts(round, shared);
        map = from_below(map, 1);
        edge = {__shfl_up_sync(all_lanes, edge.re, 1), __shfl_up_sync(all_lanes, edge.im, 1)};
        __syncthreads();
        typename Map::state state = shared.starts[own_warp].state;
        if (member > 0) {
            map.apply(state);
            state.edge = edge;
        }
        return state;
    }

    template <class Map>
    __device__ __forceinline__ void find_warp_starts(int round, exchange<Map>& shared) const
    {
        const int member = int(threadIdx.x), place = tile % Tile::group;
        const int box = (lane * Lattice::rounds(job.stages) + round) * tiles + tile;
        const Map within = inclusive_scan<warps>(shared.ends[member % warps].map);
        const bool sends = !Last && member == warps - 1;
        if (sends && place < Tile::group - 1)
            mailboxes.send(box, within, shared.ends[member].edge);

        Map earlier{};
        cx<T> edge{};
        if (member == 0 && tile < Tile::group) {
            const auto carried =
                Map::state::stored_at(job.before + state_offset<Lattice>(job.stages, lane, round));
            earlier = Map::leaving(carried);
            edge = carried.edge;
        } else if (member <= place) {
            mailboxes.receive(box - place - 1 + member, earlier, edge);
        }
        __syncwarp();
        earlier = from_lane(inclusive_scan<Tile::group>(earlier), place);
        edge = {__shfl_sync(all_lanes, edge.re, place), __shfl_sync(all_lanes, edge.im, place)};

        const Map through = earlier.followed_by(within);
        if (sends && place == Tile::group - 1)
            mailboxes.send(box, through, shared.ends[member].edge);
        if (member < warps - 1)
            shared.starts[member + 1].state = through.result(shared.ends[member].edge);
        if (member == 0)
            shared.starts[0].state = earlier.result(edge);
    }

    template <class State>
    __device__ __forceinline__ void keep(int round, int i, const State& state) const
    {
        if (Last && i == last)
            state.store(job.after + state_offset<Lattice>(job.stages, lane, round));
    }

    const lattice_job<T>& job;
    mailbox<Lattice, T> mailboxes;
    int lane, tile, tiles;
    int last; ///< where the call's last sample lies in this thread's run
};

template <class S, class T, int Run, class Errors>
__device__ __forceinline__ void load_run(const lattice_job<T>& job, int64_t at, int live,
                                         cx<T> (&x)[Run], Errors d)
{
    GPUDSP_UNROLL
    for (int i = 0; i < Run; i++) {
        cx<T> desired = x[i] = {};
        if (i < live)
            job.template load<S>(at + i * job.lanes, x[i], desired);
        d[i] = desired;
    }
}

template <class S, int Run, class T, class Errors>
__device__ __forceinline__ void store_run(const lattice_job<T>& job, int64_t at, int live, Errors e)
{
    GPUDSP_UNROLL
    for (int i = 0; i < Run; i++)
        if (i < live)
            job.template store<S>(at + i * job.lanes, e[i]);
}

template <class Lattice, class T, class Tile, bool Last>
__device__ __forceinline__ void
filter_tile(const lattice_job<T>& job, mailbox<Lattice, T> mailboxes, int lane, int tile, int tiles)
{
    const int64_t first = (int64_t(tile) * Tile::threads + threadIdx.x) * Tile::run;
    const int live = Last ? int(job.samples - first) : Tile::run;
    constexpr int size = Tile::threads * Tile::run;
    shared_run<cx<T>, Tile::threads> e{shared_array<cx<T>>() + threadIdx.x};
    shared_run<T, Tile::threads> floor{shared_array<T>() + 2 * size + threadIdx.x},
        scratch{floor.first + size};
    const int64_t at = first * job.lanes + lane;
    cx<T> f[Tile::run];
    if (job.is_real)
        load_run<T>(job, at, live, f, e);
    else
        load_run<cx<T>>(job, at, live, f, e);
    block_team<Lattice, T, Tile, Last> team{job, mailboxes, lane, tile, tiles, live - 1};
    const T energy = Lattice::filter(job, f, e, floor, scratch, team);
    T error_energy = 0;
    GPUDSP_UNROLL
    for (int i = 0; i < Tile::run; i++)
        error_energy += i < live ? power(e[i]) : 0;
    job.judge(error_energy / Tile::run, energy);
    if (job.is_real)
        store_run<T, Tile::run>(job, at, live, e);
    else
        store_run<cx<T>, Tile::run>(job, at, live, e);
}

template <class Lattice, class T, class Tile>
__global__ void __launch_bounds__(Tile::threads, Tile::blocks_per_sm)
    lattice_kernel(const __grid_constant__ lattice_job<T> job, mailbox<Lattice, T> mailboxes,
                   unsigned* tickets, int tiles)
{
    // Tiles go out in the order in which blocks start, so none waits for one that has not.
    // The counter wraps to zero with the last.
    __shared__ unsigned ticket;
    if (threadIdx.x == 0)
        ticket = atomicInc(tickets, gridDim.x - 1);
    __syncthreads();
    const int tile = int(ticket / unsigned(job.lanes));
    const int lane = int(ticket % unsigned(job.lanes));
    if (tile == tiles - 1)
        filter_tile<Lattice, T, Tile, true>(job, mailboxes, lane, tile, tiles);
    else
        filter_tile<Lattice, T, Tile, false>(job, mailboxes, lane, tile, tiles);
}

template <class Lattice, class Tile, class T>
void launch_tiles(device& gpu, queue& on, const lattice_job<T>& job, lattice_mailboxes& boxes)
{
    constexpr int ticket_words = 8;
    const int64_t tiles = divide_up(job.samples, Tile::threads * Tile::run);
    const int64_t messages = tiles > 1 ? tiles * job.lanes * Lattice::rounds(job.stages) : 0;
    const int64_t needed = ticket_words + messages * mailbox<Lattice, T>::box_words;
    if (needed > boxes.cleared || boxes.launches == UINT32_MAX) {
        on.zero(boxes.words.reserve(gpu, needed), needed * sizeof(uint64_t));
        boxes.cleared = needed;
        boxes.launches = 0;
    }
    launch(on, lattice_kernel<Lattice, T, Tile>,
           {tiles * job.lanes, Tile::threads, 4 * sizeof(T) * Tile::threads * Tile::run}, job,
           mailbox<Lattice, T>{boxes.words.get() + ticket_words, ++boxes.launches},
           reinterpret_cast<unsigned*>(boxes.words.get()), int(tiles));
}

} // namespace

template <class Lattice, class T>
int64_t lattice_launch_limit(int stages, int64_t lanes)
{
    const int64_t bytes_per_tile = lanes * Lattice::rounds(stages) *
                                   mailbox<Lattice, T>::box_words * int64_t(sizeof(uint64_t));
    return std::max<int64_t>(1, (64 << 20) / bytes_per_tile) * long_tile<Lattice, T>::threads *
           long_tile<Lattice, T>::run;
}

template <class Lattice, class T>
void launch_lattice(device& gpu, queue& on, const lattice_job<T>& job, lattice_mailboxes& mailboxes)
{
    if (job.samples * job.lanes <= longest_short_call ||
        job.samples <= short_tile::threads * short_tile::run)
        launch_tiles<Lattice, short_tile>(gpu, on, job, mailboxes);
    else
        launch_tiles<Lattice, long_tile<Lattice, T>>(gpu, on, job, mailboxes);
}

template int64_t lattice_launch_limit<gradient_lattice, float>(int, int64_t);
template void launch_lattice<gradient_lattice>(device&, queue&, const lattice_job<float>&,
                                               lattice_mailboxes&);
template int64_t lattice_launch_limit<gradient_lattice, double>(int, int64_t);
template void launch_lattice<gradient_lattice>(device&, queue&, const lattice_job<double>&,
                                               lattice_mailboxes&);
template int64_t lattice_launch_limit<least_squares_lattice, float>(int, int64_t);
template void launch_lattice<least_squares_lattice>(device&, queue&, const lattice_job<float>&,
                                                    lattice_mailboxes&);
template int64_t lattice_launch_limit<least_squares_lattice, double>(int, int64_t);
template void launch_lattice<least_squares_lattice>(device&, queue&, const lattice_job<double>&,
                                                    lattice_mailboxes&);

} // namespace gr::gpudsp
