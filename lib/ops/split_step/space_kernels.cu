#include "ops/split_step/stepper_job.h"

#include "fft/device_fft.h"
#include "fft/fft_kernels.h"

namespace gr::gpudsp {
namespace {

/// Not inlined: sixteen copies of an exponential and a sine would overflow the instruction cache.
template <class T>
__device__ __noinline__ cx<T> self_action(cx<T> nonlinear, T intensity)
{
    split_pass<T> pass{};
    pass.nonlinear = nonlinear;
    return pass.self_action(intensity);
}

template <class Layout, class T>
__device__ __forceinline__ void apply_potential(cx<T> (&v)[Layout::each],
                                                const factor_view<T>& factor, int column, int width)
{
    const int first = Layout::member() * width + column, stride = Layout::team * width;
    if (factor.real) {
        GPUDSP_UNROLL
        for (int i = 0; i < Layout::each; i++)
            v[i] = factor.real[first + i * stride] * v[i];
    } else if (factor.complex) {
        GPUDSP_UNROLL
        for (int i = 0; i < Layout::each; i++)
            v[i] = factor.complex[first + i * stride] * v[i];
    } else {
        const cx<T> across =
            factor.axis1[column / factor.length2] * factor.axis2[column % factor.length2];
        GPUDSP_UNROLL
        for (int i = 0; i < Layout::each; i++)
            v[i] = across * factor.axis0[Layout::member() + i * Layout::team] * v[i];
    }
}

/// With two components, neighbouring threads hold the same points of each.
template <class Layout, class T>
__global__ void __launch_bounds__(Layout::threads, maximum(1, 512 / Layout::threads))
    space_kernel(split_pass<T> pass, unsigned blocks_per_field, const cx<T>* roots)
{
    constexpr int each = Layout::each;
    const int width = int(pass.size / Layout::length), paired = pass.components - 1;
    const int64_t field = blockIdx.x / blocks_per_field;
    const int which = int(blockIdx.x % blocks_per_field) * Layout::transforms + Layout::transform();
    const bool active = which >> paired < width;
    const int column = active ? which >> paired : 0, stride = Layout::team * width;
    const int64_t first = (field * pass.components + (which & paired)) * pass.size +
                          Layout::member() * width + column;

    cx<T> v[each] = {};
    if (active) {
        GPUDSP_UNROLL
        for (int i = 0; i < each; i++)
            v[i] = pass.in[first + i * stride];
    }
    if (!pass.first) {
        const T scale = pass.scale(field);
        conjugate_if(true, v);
        device_fft<Layout>(v, roots);
        GPUDSP_UNROLL
        for (int i = 0; i < each; i++)
            v[i] = scale * conjugate(v[i]);
        if (pass.norms && which == 0 && Layout::member() == 0)
            pass.norms[field].latest[1 - pass.slot] = 0;
    }
    if (!pass.first && !pass.last) {
        if (!pass.is_linear()) {
            GPUDSP_UNROLL
            for (int i = 0; i < each; i++) {
                T intensity = power(v[i]);
                if (paired)
                    intensity += __shfl_xor_sync(0xffffffff, intensity, 1);
                v[i] = v[i] * self_action(pass.nonlinear, intensity);
            }
        }
        apply_potential<Layout>(v, pass.factor, column, width);
    }
    if (!pass.last)
        device_fft<Layout>(v, roots);
    if (active) {
        GPUDSP_UNROLL
        for (int i = 0; i < each; i++)
            pass.out[first + i * stride] = v[i];
    }
}

} // namespace

template <class T>
void launch_space_pass(queue& on, const split_pass<T>& pass, int64_t length, const cx<T>* roots)
{
    with_length<shortest_device_fft, longest_column_fft>(length, [&](auto n) {
        using layout = column_layout<T, decltype(n)::value>;
        launch_shape shape = blocks_for<layout>(pass.size / length * pass.components);
        const auto per_field = unsigned(std::exchange(shape.blocks, shape.blocks * pass.fields));
        launch(on, space_kernel<layout, T>, shape, pass, per_field, roots);
    });
}

template void launch_space_pass(queue&, const split_pass<float>&, int64_t, const cf32*);
template void launch_space_pass(queue&, const split_pass<double>&, int64_t, const cf64*);

} // namespace gr::gpudsp
