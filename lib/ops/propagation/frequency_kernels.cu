#include "ops/propagation/stepper_job.h"

#include "core/warp_sum.h"
#include "fft/device_fft.h"
#include "fft/fft_kernels.h"

namespace gr::gpudsp {
namespace {

/// v[i] *= start * step^i
template <class T, int E>
__device__ __forceinline__ void apply_ramp(cx<T> (&v)[E], cf64 start, cf64 step)
{
    GPUDSP_UNROLL
    for (int i = 0; i < E; i++) {
        v[i] = v[i] * precision_cast<T>(start);
        start = start * step;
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
    const double half_turns = -2.0 * row / double(pass.size);
    if (four_step)
        apply_ramp(v, phasor(half_turns * member), phasor(half_turns * team));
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
        apply_ramp(v, phasor(half_turns * member), phasor(half_turns * team));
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
