#include "ops/twiddle.h"

#include "ops/device_fft.h"

#include <gnuradio/gpudsp/generate.h>

#include <cublas_v2.h>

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
    const int items = int(least<int64_t>(threads / frame, job.items - first));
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

void check_blas(cublasStatus_t status)
{
    if (status != CUBLAS_STATUS_SUCCESS)
        throw std::runtime_error(text("cuBLAS failed: ", cublasGetStatusString(status)));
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

std::shared_ptr<void> open_blas(queue& on)
{
    cublasHandle_t handle = nullptr;
    check_blas(cublasCreate(&handle));
    const std::shared_ptr<cublasContext> owned(handle, cublasDestroy);
    check_blas(cublasSetStream(handle, static_cast<cudaStream_t>(on.cuda_stream())));
    return owned;
}

template <class T>
void launch_blas_twiddle(void* blas, const twiddle_job<T>& job)
{
    constexpr bool single = std::is_same_v<T, float>;
    constexpr cudaDataType type = single ? CUDA_C_32F : CUDA_C_64F;
    constexpr cublasComputeType_t arithmetic = single ? CUBLAS_COMPUTE_32F : CUBLAS_COMPUTE_64F;
    auto* handle = static_cast<cublasHandle_t>(blas);
    const cx<T> one{1, 0}, zero{};
    const int rows = int(job.rows), channels = int(job.channels), frame = int(job.frame);
    // cuBLAS is column-major, so it sees every matrix transposed.
    in_pieces(job.items, 1 << 24, [&](int64_t first, int64_t count) {
        const cx<T>* in = job.in + first * channels * frame;
        cx<T>* out = job.out + first * rows * frame;
        if (frame == 1)
            check_blas(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, rows, int(count), channels,
                                    &one, job.matrix, type, channels, in, type, channels, &zero,
                                    out, type, rows, arithmetic, CUBLAS_GEMM_DEFAULT));
        else
            check_blas(cublasGemmStridedBatchedEx(
                handle, CUBLAS_OP_N, CUBLAS_OP_N, frame, rows, channels, &one, in, type, frame,
                job.channels * frame, job.matrix, type, channels, 0, &zero, out, type, frame,
                job.rows * frame, int(count), arithmetic, CUBLAS_GEMM_DEFAULT));
    });
}

template void launch_small_twiddle(queue&, const twiddle_job<float>&);
template void launch_small_twiddle(queue&, const twiddle_job<double>&);
template void launch_blas_twiddle(void*, const twiddle_job<float>&);
template void launch_blas_twiddle(void*, const twiddle_job<double>&);

} // namespace gr::gpudsp
