// A matrix product for each bin, tiled through shared memory. Neighbouring threads take
// neighbouring bins, since those lie together in all three matrices.

#include "ops/filter_bank/column_sums.h"

#include <gnuradio/gpudsp/launch.h>

namespace gr::gpudsp {
namespace {

// A thread block takes `side` blocks of `side` channels in each of `bins` bins.
constexpr int side = blocks_a_gpu_tile, bins = 8, columns_at_once = 4;
constexpr int blocks_in_thread = 4, channels_in_thread = 8;
constexpr int threads_across = side / blocks_in_thread, threads_down = side / channels_in_thread;
constexpr int threads = bins * threads_across * threads_down;

struct alignas(16) bin_pair {
    cf32 at[2];
};
static_assert(threads * 2 == 2 * side * bins, "each thread fetches a pair from each column");

__global__ void __launch_bounds__(threads, 2)
    column_sums_kernel(const __grid_constant__ column_sums_job job)
{
    // The blocks' lines, and then the channels'.
    __shared__ bin_pair staged[2][columns_at_once][threads];
    const int64_t across = divide_up(job.blocks, side), down = divide_up(job.channels, side);
    const int64_t first_block = blockIdx.x % across * side,
                  first_channel = blockIdx.x / across % down * side,
                  first_bin = blockIdx.x / across / down * bins;

    const int line = int(threadIdx.x) / (bins / 2), columns = int(job.columns);
    const int64_t plane = job.columns * job.bins;
    const cf32* source =
        (line < side
             ? job.spectra + minimum(first_block + line, job.blocks - 1) * plane
             : job.response + minimum(first_channel + line - side, job.channels - 1) * plane) +
        first_bin + threadIdx.x % (bins / 2) * 2;
    bin_pair fetched[columns_at_once];
    const auto fetch = [&](int first_column) {
        GPUDSP_UNROLL
        for (int k = 0; k < columns_at_once; k++, source += job.bins)
            fetched[k] = first_column + k < columns ? *reinterpret_cast<const bin_pair*>(source)
                                                    : bin_pair{};
    };

    const int bin = int(threadIdx.x) % bins, block = int(threadIdx.x) / bins % threads_across,
              channel = int(threadIdx.x) / bins / threads_across;
    cf32 sums[blocks_in_thread][channels_in_thread] = {};
    fetch(0);
    for (int column = 0; column < columns; column += columns_at_once) {
        auto& stage = staged[column / columns_at_once % 2];
        GPUDSP_UNROLL
        for (int k = 0; k < columns_at_once; k++)
            stage[k][threadIdx.x] = fetched[k];
        __syncthreads();
        fetch(column + columns_at_once);
        GPUDSP_UNROLL
        for (int k = 0; k < columns_at_once; k++) {
            const cf32* lines = reinterpret_cast<const cf32*>(stage[k]) + bin;
            cf32 x[blocks_in_thread];
            GPUDSP_UNROLL
            for (int b = 0; b < blocks_in_thread; b++)
                x[b] = lines[(block + b * threads_across) * bins];
            GPUDSP_UNROLL
            for (int c = 0; c < channels_in_thread; c++) {
                const cf32 h = lines[(side + channel + c * threads_down) * bins];
                GPUDSP_UNROLL
                for (int b = 0; b < blocks_in_thread; b++)
                    sums[b][c] = multiply_add(h, x[b], sums[b][c]);
            }
        }
    }

    GPUDSP_UNROLL
    for (int pair = 0; pair < blocks_in_thread * channels_in_thread; pair++) {
        const int b = pair / channels_in_thread, c = pair % channels_in_thread;
        const int64_t own_block = first_block + block + b * threads_across,
                      own_channel = first_channel + channel + c * threads_down;
        if (own_block < job.blocks && own_channel < job.channels)
            job.out[(own_block * job.channels + own_channel) * job.bins + first_bin + bin] =
                sums[b][c];
    }
}

} // namespace

void run_cuda(queue& on, const column_sums_job& job)
{
    const int64_t tiles = divide_up(job.blocks, side) * divide_up(job.channels, side);
    launch(on, column_sums_kernel, {tiles * job.bins / bins, threads}, job);
}

} // namespace gr::gpudsp
