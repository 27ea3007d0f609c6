#include "ops/split_step/stepper_job.h"

#include "core/warp_sum.h"
#include "fft/device_fft.h"
#include "fft/fft_kernels.h"

namespace gr::gpudsp {
namespace {

/// v[i] *= exp(j pi (start + i step))
template <int E>
__device__ __forceinline__ void apply_ramp(cf64 (&v)[E], double start, double step)
{
    cf64 factor = phasor(start);
    const cf64 turn = phasor(step);
    GPUDSP_UNROLL
    for (int i = 0; i < E; i++) {
        v[i] = v[i] * factor;
        factor = factor * turn;
    }
}

/// A running product would gather roundings, so each factor is the product of two phasors. Their
/// angles are exact: whole numbers below 2^24, over a power of two.
template <int E>
__device__ __forceinline__ void apply_ramp(cf32 (&v)[E], float start, float step)
{
    constexpr int run = minimum(E, 4);
    cf32 turns[run] = {};
    GPUDSP_UNROLL
    for (int i = 1; i < run; i++)
        turns[i] = phasor(float(i) * step);
    GPUDSP_UNROLL
    for (int first = 0; first < E; first += run) {
        const cf32 factor = phasor(start + float(first) * step);
        GPUDSP_UNROLL
        for (int i = 0; i < run; i++)
            v[first + i] = v[first + i] * (i == 0 ? factor : factor * turns[i]);
    }
}

template <int Threads, class T>
__device__ __forceinline__ void add_block_total(double* total, T part)
{
    __shared__ T by_warp[Threads / warp];
    part = warp_sum(part);
    if (threadIdx.x % warp == 0)
        by_warp[threadIdx.x / warp] = part;
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int other = 1; other < Threads / warp; other++)
            part += by_warp[other];
        atomicAdd(total, double(part));
    }
}

/// Multiplies by half(i), twice between steps, and returns the squared norm at the step's end.
template <class T, int E, class Half>
__device__ __forceinline__ T apply_halves(cx<T> (&v)[E], const split_pass<T>& pass, Half half)
{
    T norm = 0;
    GPUDSP_UNROLL
    for (int i = 0; i < E; i++) {
        const auto factor = half(i);
        if (!pass.first)
            v[i] = factor * v[i];
        norm += power(v[i]);
        if (!pass.last)
            v[i] = factor * v[i];
    }
    return norm;
}

template <class Layout, class T>
__global__ void __launch_bounds__(Layout::threads, 512 / Layout::threads)
    frequency_kernel(split_pass<T> pass, unsigned blocks_per_field, bool four_step,
                     const cx<T>* roots)
{
    constexpr int each = Layout::each, team = Layout::team, n = Layout::length;
    const int rows = int(pass.size / n), member = Layout::member();
    const int64_t field = blockIdx.x / blocks_per_field;
    const int which = int(blockIdx.x % blocks_per_field) * Layout::transforms + Layout::transform();
    const bool active = which < rows * pass.components;
    const int row = which & (rows - 1);
    const int64_t first = field * pass.components * pass.size + int64_t(which) * n + member;

    cx<T> v[each] = {};
    if (active) {
        GPUDSP_UNROLL
        for (int i = 0; i < each; i++)
            v[i] = pass.in[first + i * team];
    }
    const T half_turns = T(-2 * row) * pass.inverse_size;
    if (four_step)
        apply_ramp(v, half_turns * T(member), half_turns * T(team));
    device_fft<Layout>(v, roots);

    const factor_view<T>& half = pass.factor;
    const int place = row * n + member;
    T norm = 0;
    if (half.real) {
        norm = apply_halves(v, pass, [&](int i) { return half.real[place + i * team]; });
    } else if (half.complex) {
        norm = apply_halves(v, pass, [&](int i) { return half.complex[place + i * team]; });
    } else {
        const cx<T> down = half.axis0[row / half.length1] * half.axis1[row % half.length1];
        norm = apply_halves(v, pass, [&](int i) { return down * half.axis2[member + i * team]; });
    }
    if (pass.norms)
        add_block_total<Layout::threads>(
            pass.first ? &pass.norms[field].start : &pass.norms[field].latest[pass.slot], norm);

    conjugate_if(true, v);
    device_fft<Layout>(v, roots);
    if (four_step)
        apply_ramp(v, half_turns * T(member), half_turns * T(team));
    if (active) {
        GPUDSP_UNROLL
        for (int i = 0; i < each; i++)
            pass.out[first + i * team] = conjugate(v[i]);
    }
}

} // namespace

template <class T>
void launch_frequency_pass(queue& on, const split_pass<T>& pass, int64_t length, bool four_step,
                           const cx<T>* roots)
{
    with_length<shortest_device_fft, longest_row_fft>(length, [&](auto n) {
        using layout = row_layout<T, decltype(n)::value>;
        launch_shape shape = blocks_for<layout>(pass.size / length * pass.components);
        const auto per_field = unsigned(std::exchange(shape.blocks, shape.blocks * pass.fields));
        launch(on, frequency_kernel<layout, T>, shape, pass, per_field, four_step, roots);
    });
}

template void launch_frequency_pass(queue&, const split_pass<float>&, int64_t, bool, const cf32*);
template void launch_frequency_pass(queue&, const split_pass<double>&, int64_t, bool, const cf64*);

} // namespace gr::gpudsp
