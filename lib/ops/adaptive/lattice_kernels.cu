#include "ops/adaptive/lattice_tile.h"

#include <gnuradio/gpudsp/launch.h>

#include <cstring>

namespace gr::gpudsp {
namespace {

constexpr unsigned all_lanes = 0xffffffff;

/// A round takes about a microsecond to pass between tiles, so speed comes from the number of
/// samples in flight. These fill a multiprocessor's registers and half its shared memory.
template <class T>
struct long_tile {
    static constexpr int threads = 128, run = 56 / sizeof(T), blocks_per_sm = 4, group = 8;
};
/// A short call is bound by latency, so it is spread thinly.
template <class T>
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

/// What a tile tells those after it, each round.
template <class T>
struct message {
    cx<T> gain, edge;
    T leak, level_leak, level_gain, unused;
};
template <class T>
constexpr int message_words = sizeof(message<T>) / sizeof(uint32_t);

/// Each 64-bit word holds 32 bits of a message and the launch's number. A word is written whole,
/// so it needs no fence, and no sample value can pass for one that has arrived.
template <class T>
struct mailbox {
    uint64_t* words;
    uint32_t stamp;

    __device__ void send(int64_t box, const leaky_map<T>& map, cx<T> edge) const
    {
        const message<T> contents{map.gain, edge, map.leak, map.level_leak, map.level_gain, 0};
        uint32_t parts[message_words<T>];
        memcpy(parts, &contents, sizeof contents);
        GPUDSP_UNROLL
        for (int i = 0; i < message_words<T>; i += 2)
            asm volatile("st.relaxed.gpu.global.v2.u64 [%0], {%1, %2};" ::"l"(
                             words + box * message_words<T> + i),
                         "l"(uint64_t(stamp) << 32 | parts[i]),
                         "l"(uint64_t(stamp) << 32 | parts[i + 1]));
    }

    __device__ void receive(int64_t box, leaky_map<T>& map, cx<T>& edge) const
    {
        uint32_t parts[message_words<T>];
        for (bool whole = false; !whole;) {
            whole = true;
            GPUDSP_UNROLL
            for (int i = 0; i < message_words<T>; i += 2) {
                uint64_t a = 0, b = 0;
                asm volatile("ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2];"
                             : "=l"(a), "=l"(b)
                             : "l"(words + box * message_words<T> + i));
                parts[i] = uint32_t(a);
                parts[i + 1] = uint32_t(b);
                whole &= (a >> 32 == stamp) & (b >> 32 == stamp);
            }
        }
        message<T> contents;
        memcpy(&contents, parts, sizeof contents);
        map = {contents.leak, contents.gain, contents.level_leak, contents.level_gain};
        edge = contents.edge;
    }
};

template <class T, class Shuffle>
__device__ __forceinline__ leaky_map<T> shuffled(const leaky_map<T>& map, Shuffle from)
{
    return {from(map.leak),
            {from(map.gain.re), from(map.gain.im)},
            from(map.level_leak),
            from(map.level_gain)};
}

template <class T>
__device__ __forceinline__ leaky_map<T> from_below(const leaky_map<T>& map, int distance)
{
    return shuffled(map, [distance](T x) { return __shfl_up_sync(all_lanes, x, distance); });
}

template <class T>
__device__ __forceinline__ leaky_map<T> from_lane(const leaky_map<T>& map, int lane)
{
    return shuffled(map, [lane](T x) { return __shfl_sync(all_lanes, x, lane); });
}

template <int Lanes, class T>
__device__ __forceinline__ leaky_map<T> inclusive_scan(leaky_map<T> map)
{
    GPUDSP_UNROLL
    for (int distance = 1; distance < Lanes; distance *= 2) {
        const leaky_map<T> earlier = from_below(map, distance);
        if (int(threadIdx.x % warp) >= distance)
            map = earlier.followed_by(map);
    }
    return map;
}

/// A thread block as workers. Tiles form groups. Each sends its own map, except a group's
/// last, which sends the state that it leaves. So what a tile combines, and in which order, never
/// depends on timing, and neither do the bits of the result.
template <class T, class Tile, bool Last>
struct block_team {
    static constexpr int warps = Tile::threads / warp;
    struct exchange {
        leaky_map<T> maps[warps];
        cx<T> edges[warps];
        lattice_state<T> starts[warps];
    };

    __device__ __forceinline__ lattice_state<T> scan(int round, leaky_map<T> map, cx<T> edge) const
    {
        const int member = int(threadIdx.x % warp), own_warp = int(threadIdx.x / warp);
        map = inclusive_scan<warp>(map);
        if (member == warp - 1) {
            shared.maps[own_warp] = map;
            shared.edges[own_warp] = edge;
        }
        __syncthreads();
        if (own_warp == 0)
            find_warp_starts(round);
        map = from_below(map, 1);
        edge = {__shfl_up_sync(all_lanes, edge.re, 1), __shfl_up_sync(all_lanes, edge.im, 1)};
        __syncthreads();
        lattice_state<T> state = shared.starts[own_warp];
        if (member > 0) {
            map.apply(state);
            state.edge = edge;
        }
        return state;
    }

    __device__ __forceinline__ void find_warp_starts(int round) const
    {
        const int member = int(threadIdx.x), place = tile % Tile::group;
        const int64_t box = (lane * lattice_rounds(job.stages) + round) * tiles + tile;
        const leaky_map<T> within = inclusive_scan<warps>(shared.maps[member % warps]);
        const bool sends = !Last && member == warps - 1;
        if (sends && place < Tile::group - 1)
            mailboxes.send(box, within, shared.edges[member]);

        leaky_map<T> earlier{};
        cx<T> edge{};
        if (member == 0 && tile < Tile::group) {
            const lattice_state<T> carried = job.before[lane * lattice_rounds(job.stages) + round];
            earlier = {1, carried.coefficient, 1, carried.level};
            edge = carried.edge;
        } else if (member <= place) {
            mailboxes.receive(box - place - 1 + member, earlier, edge);
        }
        __syncwarp();
        earlier = from_lane(inclusive_scan<Tile::group>(earlier), place);
        edge = {__shfl_sync(all_lanes, edge.re, place), __shfl_sync(all_lanes, edge.im, place)};

        const leaky_map<T> through = earlier.followed_by(within);
        if (sends && place == Tile::group - 1)
            mailboxes.send(box, through, shared.edges[member]);
        if (member < warps - 1)
            shared.starts[member + 1] = {through.gain, through.level_gain, shared.edges[member]};
        if (member == 0)
            shared.starts[0] = {earlier.gain, earlier.level_gain, edge};
    }

    __device__ __forceinline__ void keep(int round, int i, const lattice_state<T>& state) const
    {
        if (Last && i == last)
            job.keep(lane, round, state);
    }

    const lattice_job<T>& job;
    mailbox<T> mailboxes;
    exchange& shared;
    int64_t lane;
    int tile, tiles;
    int last; ///< where the call's last sample lies in this thread's run
};

template <class T, class Tile, bool Last>
__device__ __forceinline__ void filter_tile(const lattice_job<T>& job, mailbox<T> mailboxes,
                                            int64_t lane, int tile, int tiles)
{
    using team_type = block_team<T, Tile, Last>;
    __shared__ typename team_type::exchange shared;
    const int64_t first = (int64_t(tile) * Tile::threads + threadIdx.x) * Tile::run;
    const int live = Last ? int(job.samples - first) : Tile::run;
    constexpr int size = Tile::threads * Tile::run;
    shared_run<cx<T>, Tile::threads> e{shared_array<cx<T>>() + threadIdx.x};
    shared_run<T, Tile::threads> floor{shared_array<T>() + 2 * size + threadIdx.x},
        norm{floor.first + size};
    cx<T> f[Tile::run];
    GPUDSP_UNROLL
    for (int i = 0; i < Tile::run; i++) {
        f[i] = i < live ? job.reference[(first + i) * job.lanes + lane] : cx<T>{};
        e[i] = i < live ? job.desired[(first + i) * job.lanes + lane] : cx<T>{};
    }
    team_type team{job, mailboxes, shared, lane, tile, tiles, live - 1};
    lattice_tile(job, f, e, floor, norm, team);
    GPUDSP_UNROLL
    for (int i = 0; i < Tile::run; i++)
        if (const int64_t at = (first + i) * job.lanes + lane; i < live) {
            job.error[at] = e[i];
            if (job.estimate)
                job.estimate[at] = job.desired[at] - e[i];
        }
}

template <class T, class Tile>
__global__ void __launch_bounds__(Tile::threads, Tile::blocks_per_sm)
    lattice_kernel(const __grid_constant__ lattice_job<T> job, mailbox<T> mailboxes,
                   unsigned* tickets, int tiles)
{
    // Tiles go out in the order in which blocks start, so none waits for one that has not.
    // The counter wraps to zero with the last.
    __shared__ unsigned ticket;
    if (threadIdx.x == 0)
        ticket = atomicInc(tickets, gridDim.x - 1);
    __syncthreads();
    const int tile = int(ticket / unsigned(job.lanes));
    const int64_t lane = ticket % unsigned(job.lanes);
    if (tile == tiles - 1)
        filter_tile<T, Tile, true>(job, mailboxes, lane, tile, tiles);
    else
        filter_tile<T, Tile, false>(job, mailboxes, lane, tile, tiles);
}

template <class Tile, class T>
void launch_tiles(device& gpu, queue& on, const lattice_job<T>& job, lattice_mailboxes& boxes)
{
    constexpr int ticket_words = 8;
    const int64_t tiles = divide_up(job.samples, Tile::threads * Tile::run);
    const int64_t messages = tiles > 1 ? tiles * job.lanes * lattice_rounds(job.stages) : 0;
    const int64_t needed = ticket_words + messages * message_words<T>;
    if (needed > boxes.cleared || boxes.launches == UINT32_MAX) {
        on.zero(boxes.words.reserve(gpu, needed), needed * sizeof(uint64_t));
        boxes.cleared = needed;
        boxes.launches = 0;
    }
    launch(on, lattice_kernel<T, Tile>,
           {tiles * job.lanes, Tile::threads, 4 * sizeof(T) * Tile::threads * Tile::run}, job,
           mailbox<T>{boxes.words.get() + ticket_words, ++boxes.launches},
           reinterpret_cast<unsigned*>(boxes.words.get()), int(tiles));
}

} // namespace

template <class T>
int64_t lattice_launch_limit(int stages, int64_t lanes)
{
    const int64_t bytes_per_tile =
        lanes * lattice_rounds(stages) * message_words<T> * int64_t(sizeof(uint64_t));
    return std::max<int64_t>(1, (64 << 20) / bytes_per_tile) * long_tile<T>::threads *
           long_tile<T>::run;
}

template <class T>
void launch_lattice(device& gpu, queue& on, const lattice_job<T>& job, lattice_mailboxes& mailboxes)
{
    if (job.samples * job.lanes <= longest_short_call ||
        job.samples <= short_tile<T>::threads * short_tile<T>::run)
        launch_tiles<short_tile<T>>(gpu, on, job, mailboxes);
    else
        launch_tiles<long_tile<T>>(gpu, on, job, mailboxes);
}

template int64_t lattice_launch_limit<float>(int, int64_t);
template int64_t lattice_launch_limit<double>(int, int64_t);
template void launch_lattice(device&, queue&, const lattice_job<float>&, lattice_mailboxes&);
template void launch_lattice(device&, queue&, const lattice_job<double>&, lattice_mailboxes&);

} // namespace gr::gpudsp
