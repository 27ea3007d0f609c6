#include "ops/adaptive/least_squares.h"

#include <gnuradio/gpudsp/launch.h>

namespace gr::gpudsp {
namespace {

constexpr int most_threads = 1024;

struct thread_block {
    static constexpr int width = 32;
    int rank, size;

    GPUDSP_HD void sync() const
    {
#ifdef __CUDA_ARCH__
        __syncthreads();
#endif
    }
};

__global__ void __launch_bounds__(most_threads) solve_kernel(least_squares_job job)
{
    solve_interval(job, blockIdx.x, thread_block{int(threadIdx.x), int(blockDim.x)});
}

} // namespace

void run_cuda(queue& on, const least_squares_job& job)
{
    const int threads = std::min(most_threads, int(divide_up(job.taps, 4)) * thread_block::width);
    launch(on, solve_kernel, {job.intervals, threads}, job);
}

} // namespace gr::gpudsp
