#include "ops/adaptive/least_squares.h"

#include <gnuradio/gpudsp/launch.h>

namespace gr::gpudsp {
namespace {

constexpr int max_threads = 512;

struct thread_block {
    static constexpr int depth = 1 << 20; // all at once
    int rank, size;

    GPUDSP_HD void sync() const
    {
#ifdef __CUDA_ARCH__
        __syncthreads();
#endif
    }
};

__global__ void __launch_bounds__(max_threads) solve_kernel(least_squares_job job)
{
    normal_equations(job, blockIdx.x, thread_block{int(threadIdx.x), int(blockDim.x)}).solve();
}

} // namespace

void run_cuda(queue& on, const least_squares_job& job)
{
    const int threads = std::min(max_threads, int(divide_up(job.unknowns() + 2, warp)) * warp);
    launch(on, solve_kernel, {job.intervals, threads}, job);
}

} // namespace gr::gpudsp
