#include "ops/transforms/twiddle.h"

#include "fft/device_fft.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

constexpr int threads = 128;

/// The matrix in shared memory, padded with zeros to C columns.
template <int C, class T>
__device__ const cx<T>* shared_matrix(const twiddle_job<T>& job)
{
    __shared__ cx<T> matrix[largest_small_matrix * C];
    for (int i = int(threadIdx.x); i < job.rows * C; i += threads)
        matrix[i] = i % C < job.channels ? job.matrix[i / C * job.channels + i % C] : cx<T>{};
    __syncthreads();
    return matrix;
}

template <int C, class T>
__device__ __forceinline__ cx<T> dot(const cx<T>* row, const cx<T> (&column)[C])
{
    cx<T> sum{};
    GPUDSP_UNROLL
    for (int c = 0; c < C; c++)
        sum = multiply_add(row[c], column[c], sum);
    return sum;
}

/// A thread a column, for frames long enough that neighbours read neighbours.
template <class T, int C>
__global__ void __launch_bounds__(threads) direct_kernel(twiddle_job<T> job, detail::divider frame)
{
    const int64_t index = int64_t(blockIdx.x) * threads + threadIdx.x;
    const int64_t item = frame.quotient(index), place = index - item * job.frame;
    cx<T> column[C] = {};
    GPUDSP_UNROLL
    for (int c = 0; c < C; c++)
        if (item < job.items && c < job.channels)
            column[c] = job.in[(item * job.channels + c) * job.frame + place];
    const cx<T>* matrix = shared_matrix<C>(job);
    if (item >= job.items)
        return;
#pragma unroll 4
    for (int row = 0; row < job.rows; row++)
        job.out[(item * job.rows + row) * job.frame + place] = dot(matrix + row * C, column);
}

/// For short frames: whole items pass through shared memory, in and out.
template <class T, int C>
__global__ void __launch_bounds__(threads) staged_kernel(twiddle_job<T> job)
{
    const int thread = int(threadIdx.x), frame = int(job.frame), rows = int(job.rows);
    const int in_size = int(job.channels) * frame, out_size = rows * frame;
    const int64_t first = int64_t(blockIdx.x) * (threads / frame);
    const int items = int(minimum<int64_t>(threads / frame, job.items - first));
    const int item = thread / frame, place = thread % frame;
    cx<T>* const tile = shared_array<cx<T>>();

    cx<T> column[C] = {};
    GPUDSP_UNROLL
    for (int c = 0; c < C; c++)
        if (thread + c * threads < items * in_size)
            column[c] = job.in[first * in_size + thread + c * threads];
    const cx<T>* matrix = shared_matrix<C>(job);
    GPUDSP_UNROLL
    for (int c = 0; c < C; c++)
        tile[padded(thread + c * threads)] = column[c];
    __syncthreads();
    GPUDSP_UNROLL
    for (int c = 0; c < C; c++)
        column[c] = item < items && c < job.channels
                        ? tile[padded(item * in_size + c * frame + place)]
                        : cx<T>{};
    __syncthreads();
    if (item < items) {
#pragma unroll 4
        for (int row = 0; row < rows; row++)
            tile[padded(item * out_size + row * frame + place)] = dot(matrix + row * C, column);
    }
    __syncthreads();
#pragma unroll 4
    for (int i = thread; i < items * out_size; i += threads)
        job.out[first * out_size + i] = tile[padded(i)];
}

} // namespace

template <class T>
void launch_small_twiddle(queue& on, const twiddle_job<T>& job)
{
    with_length<4, largest_small_matrix>(
        std::max(4, 1 << log2_up(job.channels)), [&](auto padded_channels) {
            constexpr int c = decltype(padded_channels)::value;
            if (job.frame * sizeof(cx<T>) >= 64)
                return launch(on, direct_kernel<T, c>,
                              {divide_up(job.items * job.frame, threads), threads}, job,
                              detail::divider(job.frame));
            const size_t tile_bytes = padded(threads * std::max(c, int(job.rows))) * sizeof(cx<T>);
            launch(on, staged_kernel<T, c>,
                   {divide_up(job.items, threads / job.frame), threads, tile_bytes}, job);
        });
}

template void launch_small_twiddle(queue&, const twiddle_job<float>&);
template void launch_small_twiddle(queue&, const twiddle_job<double>&);

} // namespace gr::gpudsp
