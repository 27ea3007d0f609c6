#include "ops/adaptive/lattice_tile.h"

#include <gnuradio/gpudsp/generate.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace gr::gpudsp {
namespace {

constexpr int run = 32;

template <class T>
struct simd;
template <>
struct simd<float> {
    using vector = float __attribute__((vector_size(32)));
};
template <>
struct simd<double> {
    using vector = double __attribute__((vector_size(32)));
};

/// In silence the energies decay into denormals, which are a hundred times slower.
class denormals_flushed {
#ifdef __x86_64__
public:
    denormals_flushed() { _mm_setcsr(d_before | 0x8040); }
    ~denormals_flushed() { _mm_setcsr(d_before); }
    denormals_flushed(const denormals_flushed&) = delete;
    denormals_flushed& operator=(const denormals_flushed&) = delete;

private:
    unsigned d_before = _mm_getcsr();
#endif
};

/// The lanes of a vector as workers.
template <class T>
struct simd_team {
    using V = typename simd<T>::vector;
    static constexpr int workers = sizeof(V) / sizeof(T);

    lattice_state<V> scan(int round, const leaky_map<V>& map, const cx<V>& edge) const
    {
        lattice_state<T> state = states[round];
        lattice_state<V> starts{};
        for (int w = 0; w < workers; w++) {
            starts.coefficient.re[w] = state.coefficient.re;
            starts.coefficient.im[w] = state.coefficient.im;
            starts.level[w] = state.level;
            starts.edge.re[w] = state.edge.re;
            starts.edge.im[w] = state.edge.im;
            leaky_map<T>{
                map.leak[w], {map.gain.re[w], map.gain.im[w]}, map.level_leak[w], map.level_gain[w]}
                .apply(state);
            state.edge = {edge.re[w], edge.im[w]};
        }
        return starts;
    }

    void keep(int round, int i, const lattice_state<V>& state) const
    {
        if (const int w = last / run; __builtin_expect(i == last % run, 0))
            states[round] = {{state.coefficient.re[w], state.coefficient.im[w]},
                             state.level[w],
                             {state.edge.re[w], state.edge.im[w]}};
    }

    lattice_state<T>* states;
    int last; ///< the tile's last real sample
};

template <class T>
void filter_lane(const lattice_job<T>& job, int64_t lane)
{
    using V = typename simd<T>::vector;
    constexpr int tile = run * simd_team<T>::workers;
    const int rounds = lattice_rounds(job.stages);
    lattice_state<T>* states = job.after + lane * rounds;
    std::copy_n(job.before + lane * rounds, rounds, states);

    for (int64_t first = 0; first < job.samples; first += tile) {
        const int count = int(std::min<int64_t>(tile, job.samples - first));
        cx<V> f[run] = {}, e[run] = {};
        for (int n = 0; n < count; n++) {
            const int64_t at = (first + n) * job.lanes + lane;
            f[n % run].re[n / run] = job.reference[at].re;
            f[n % run].im[n / run] = job.reference[at].im;
            e[n % run].re[n / run] = job.desired[at].re;
            e[n % run].im[n / run] = job.desired[at].im;
        }
        simd_team<T> team{states, count - 1};
        V floor[run], norm[run];
        lattice_tile(job, f, e, floor, norm, team);
        for (int n = 0; n < count; n++) {
            const int64_t at = (first + n) * job.lanes + lane;
            job.error[at] = {e[n % run].re[n / run], e[n % run].im[n / run]};
            if (job.estimate)
                job.estimate[at] = job.desired[at] - job.error[at];
        }
    }
    for (int round = 0; round < rounds; round++)
        job.keep(lane, round, states[round]);
}

} // namespace

template <class T>
void run_cpu(const lattice_job<T>& job)
{
    [[maybe_unused]] const denormals_flushed fast;
    detail::vectorised([&] {
        for (int64_t lane = 0; lane < job.lanes; lane++)
            filter_lane(job, lane);
    });
}

template void run_cpu(const lattice_job<float>&);
template void run_cpu(const lattice_job<double>&);

} // namespace gr::gpudsp
