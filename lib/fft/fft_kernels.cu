#include "fft/fft_kernels.h"

#include "fft/device_fft.h"

namespace gr::gpudsp {
namespace {

template <class Layout, class T>
__global__ void __launch_bounds__(Layout::threads) row_kernel(fft_job<T> job, const cx<T>* roots)
{
    constexpr int each = Layout::each, team = Layout::team;
    const int64_t row = int64_t(blockIdx.x) * Layout::transforms + Layout::transform();
    const int member = Layout::member();
    const int64_t first = row * Layout::length + member;
    const bool active = row < job.count;

    cx<T> v[each] = {};
    if (active && job.real_input) {
        GPUDSP_UNROLL
        for (int i = 0; i < each; i++)
            v[i].re = static_cast<const T*>(job.in)[first + i * team];
    } else if (active) {
        GPUDSP_UNROLL
        for (int i = 0; i < each; i++)
            v[i] = static_cast<const cx<T>*>(job.in)[first + i * team];
    }
    if (job.before) {
        GPUDSP_UNROLL
        for (int i = 0; i < each; i++)
            v[i] = v[i] * job.before[member + i * team];
    }
    conjugate_if(!job.forward, v);
    device_fft<Layout>(v, roots);
    conjugate_if(!job.forward, v);
    if (job.after) {
        GPUDSP_UNROLL
        for (int i = 0; i < each; i++)
            v[i] = v[i] * job.after[member + i * team];
    }
    if (active) {
        GPUDSP_UNROLL
        for (int i = 0; i < each; i++)
            job.out[first + i * team] = job.scale * v[i];
    }
}

template <class Layout, class T>
__global__ void __launch_bounds__(Layout::threads) column_kernel(column_fft_job<T> job)
{
    const int64_t column = int64_t(blockIdx.x) * Layout::transforms + Layout::transform();
    const int64_t matrix = column / job.width, stride = Layout::team * job.width;
    const int64_t first = column + (matrix * (Layout::length - 1) + Layout::member()) * job.width;
    const bool active = matrix < job.matrices;

    cx<T> v[Layout::each] = {};
    if (active) {
        GPUDSP_UNROLL
        for (int i = 0; i < Layout::each; i++)
            v[i] = job.in[first + i * stride];
    }
    conjugate_if(!job.forward, v);
    device_fft<Layout>(v, job.roots);
    conjugate_if(!job.forward, v);
    if (active) {
        GPUDSP_UNROLL
        for (int i = 0; i < Layout::each; i++)
            job.out[first + i * stride] = job.scale * v[i];
    }
}

} // namespace

template <class T>
void launch_row_fft(queue& on, const fft_job<T>& job, int64_t length, const cx<T>* roots)
{
    with_length<shortest_device_fft, longest_row_fft>(length, [&](auto n) {
        using layout = row_layout<T, decltype(n)::value>;
        launch(on, row_kernel<layout, T>, blocks_for<layout>(job.count), job, roots);
    });
}

template <class T>
void launch_column_fft(queue& on, const column_fft_job<T>& job)
{
    with_length<shortest_device_fft, longest_column_fft>(job.length, [&](auto n) {
        using layout = column_layout<T, decltype(n)::value>;
        launch(on, column_kernel<layout, T>, blocks_for<layout>(job.matrices * job.width), job);
    });
}

template void launch_row_fft(queue&, const fft_job<float>&, int64_t, const cf32*);
template void launch_row_fft(queue&, const fft_job<double>&, int64_t, const cf64*);
template void launch_column_fft(queue&, const column_fft_job<float>&);
template void launch_column_fft(queue&, const column_fft_job<double>&);

} // namespace gr::gpudsp
