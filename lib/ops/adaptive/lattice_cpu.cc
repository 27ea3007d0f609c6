#include "ops/adaptive/gradient_lattice.h"
#include "ops/adaptive/least_squares_lattice.h"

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
template <class Lattice, class T>
struct simd_team {
    using V = typename simd<T>::vector;
    static constexpr int workers = sizeof(V) / sizeof(T);

    template <int C, int L>
    lattice_state<V, C, L> scan(int round, const leaky_map<V, C, L>& map, const cx<V>& edge) const
    {
        auto state = lattice_state<T, C, L>::stored_at(stored(round));
        lattice_state<V, C, L> starts{};
        for (int w = 0; w < workers; w++) {
            for (int i = 0; i < state.size; i++)
                starts.values[i][w] = state.values[i];
            starts.edge.re[w] = state.edge.re;
            starts.edge.im[w] = state.edge.im;
            leaky_map<T, C, L> own;
            for (int i = 0; i < own.size; i++)
                own.values[i] = map.values[i][w];
            own.apply(state);
            state.edge = {edge.re[w], edge.im[w]};
        }
        return starts;
    }

    template <int C, int L>
    void keep(int round, int i, const lattice_state<V, C, L>& state) const
    {
        if (__builtin_expect(i != last % run, 1))
            return;
        const lattice_state<V, C, L> all = state; // so that `state` may stay in registers
        const int w = last / run;
        lattice_state<T, C, L> own{{}, {all.edge.re[w], all.edge.im[w]}};
        for (int value = 0; value < own.size; value++)
            own.values[value] = all.values[value][w];
        own.store(stored(round));
    }

    T* stored(int round) const { return states + state_offset<Lattice>(0, 0, round); }

    T* states;
    int last; ///< the tile's last real sample
};

template <class Lattice, class T>
void filter_lane(const lattice_job<T>& job, int64_t lane)
{
    using V = typename simd<T>::vector;
    constexpr int tile = run * simd_team<Lattice, T>::workers;
    const int64_t offset = state_offset<Lattice>(job.stages, lane, 0);
    std::copy_n(job.before + offset, state_offset<Lattice>(job.stages, 1, 0), job.after + offset);

    for (int64_t first = 0; first < job.samples; first += tile) {
        const int count = int(std::min<int64_t>(tile, job.samples - first));
        cx<V> f[run] = {}, e[run] = {};
        for (int n = 0; n < count; n++) {
            const int64_t at = (first + n) * job.lanes + lane;
            cx<T> x, d;
            if (job.is_real)
                job.template load<T>(at, x, d);
            else
                job.template load<cx<T>>(at, x, d);
            f[n % run].re[n / run] = x.re;
            f[n % run].im[n / run] = x.im;
            e[n % run].re[n / run] = d.re;
            e[n % run].im[n / run] = d.im;
        }
        simd_team<Lattice, T> team{job.after + offset, count - 1};
        V floor[run], scratch[run];
        const V energy = Lattice::filter(job, f, e, floor, scratch, team);
        for (int n = 0; n < count; n++) {
            const int64_t at = (first + n) * job.lanes + lane;
            const cx<T> error{e[n % run].re[n / run], e[n % run].im[n / run]};
            job.judge(power(error), T(energy[n / run]));
            if (job.is_real)
                job.template store<T>(at, error);
            else
                job.template store<cx<T>>(at, error);
        }
    }
}

} // namespace

template <class Lattice, class T>
void run_lattice_on_cpu(const lattice_job<T>& job)
{
    [[maybe_unused]] const denormals_flushed fast;
    detail::vectorised([&] {
        for (int64_t lane = 0; lane < job.lanes; lane++)
            filter_lane<Lattice>(job, lane);
    });
}

template void run_lattice_on_cpu<gradient_lattice>(const lattice_job<float>&);
template void run_lattice_on_cpu<gradient_lattice>(const lattice_job<double>&);
template void run_lattice_on_cpu<least_squares_lattice>(const lattice_job<float>&);
template void run_lattice_on_cpu<least_squares_lattice>(const lattice_job<double>&);

} // namespace gr::gpudsp
