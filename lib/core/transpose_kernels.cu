#include "core/transpose.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

constexpr int threads = 256, tile_bits = 11, each = (1 << tile_bits) / threads;

/// Tiles are 2^RowBits rows high, so that thin matrices fill them too.
template <class S, int RowBits>
__global__ void __launch_bounds__(threads)
    tile_kernel(transpose_job<S> job, unsigned tiles_down, unsigned tiles_across)
{
    constexpr int height = 1 << RowBits, width = 1 << (tile_bits - RowBits);
    // The longer side runs along shared memory, so that padding stays small.
    constexpr bool wide = width >= height;
    constexpr int pitch = (wide ? width : height) + maximum(1, 16 / (wide ? height : width));
    __shared__ S tile[(wide ? height : width) * pitch];
    const auto cell = [&](int row, int col) -> S& {
        return tile[wide ? row * pitch + col : col * pitch + row];
    };

    const unsigned band = blockIdx.x / tiles_across;
    const int rows = int(job.rows), cols = int(job.cols);
    const int left = int(blockIdx.x % tiles_across) * width, top = int(band % tiles_down) * height;
    const int64_t start = band / tiles_down * job.rows * job.cols;
    const S* in = job.in + start + int64_t(top) * cols + left;
    S* out = job.out + start + int64_t(left) * rows + top;

    S values[each] = {};
    GPUDSP_UNROLL
    for (int i = 0; i < each; i++) {
        const unsigned at = threadIdx.x + i * threads;
        const int row = int(at / width), col = int(at % width);
        if (row < rows - top && col < cols - left)
            values[i] = in[row * cols + col];
    }
    GPUDSP_UNROLL
    for (int i = 0; i < each; i++) {
        const unsigned at = threadIdx.x + i * threads;
        cell(int(at / width), int(at % width)) = values[i];
    }
    __syncthreads();
    GPUDSP_UNROLL
    for (int i = 0; i < each; i++) {
        const unsigned at = threadIdx.x + i * threads;
        const int row = int(at % height), col = int(at / height);
        if (row < rows - top && col < cols - left)
            out[col * rows + row] = job.altered(cell(row, col));
    }
}

template <class S>
struct gathered {
    transpose_job<S> job;
    detail::divider rows;

    GPUDSP_HD S operator()(int64_t matrix, int64_t place) const
    {
        const int64_t col = rows.quotient(place), row = place - col * job.rows;
        return job.altered(job.in[(matrix * job.rows + row) * job.cols + col]);
    }
};

template <int RowBits, class S>
void launch_tiles(queue& on, const transpose_job<S>& job)
{
    const int64_t down = divide_up(job.rows, 1 << RowBits);
    const int64_t across = divide_up(job.cols, 1 << (tile_bits - RowBits));
    launch(on, tile_kernel<S, RowBits>, {job.matrices * down * across, threads}, job,
           unsigned(down), unsigned(across));
}

} // namespace

template <class S>
void run_cuda(queue& on, const transpose_job<S>& job)
{
    // A small matrix stays in the first-level cache, where a plain gather is fast.
    if (job.rows * job.cols <= 1024 || job.rows == 1 || job.cols == 1)
        generate(on, job.out, job.matrices, job.rows * job.cols,
                 gathered<S>{job, detail::divider(job.rows)});
    else if (job.rows <= 2)
        launch_tiles<1>(on, job);
    else if (job.rows <= 16)
        launch_tiles<3>(on, job);
    else if (job.cols <= 2)
        launch_tiles<tile_bits - 1>(on, job);
    else if (job.cols <= 16)
        launch_tiles<tile_bits - 3>(on, job);
    else
        launch_tiles<6>(on, job);
}

template void run_cuda(queue&, const transpose_job<float>&);
template void run_cuda(queue&, const transpose_job<double>&);
template void run_cuda(queue&, const transpose_job<cf32>&);
template void run_cuda(queue&, const transpose_job<cf64>&);

} // namespace gr::gpudsp
