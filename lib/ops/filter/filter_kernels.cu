// The direct form on a GPU. A product for each load would leave it waiting for its caches, so two
// of these kernels share each load among many outputs.

#include "ops/filter/filter_job.h"

#include "core/sliding_sums.h"
#include "core/warp_sum.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

template <class S, class Tap>
__device__ __forceinline__ S plain_sum(const direct_filter_job<S, Tap>& job, int64_t output,
                                       int64_t lane)
{
    const S* in = job.samples_for(output) + lane;
    const Tap* taps = job.taps_for(output);
    S sum{};
    for (int j = 0; j < int(job.length); j++, in += job.lanes)
        sum = multiply_add(taps[j], *in, sum);
    return sum;
}

/// The zeros that pad the taps must not spread a NaN or an infinity beyond the filter's length.
template <class S, class Tap>
__device__ __noinline__ void store_plain_sum(const direct_filter_job<S, Tap>& job, int64_t output,
                                             int64_t lane)
{
    job.out[output * job.lanes + lane] = plain_sum(job, output, lane);
}

template <class S, class Tap>
__device__ __forceinline__ void store(const direct_filter_job<S, Tap>& job, int64_t output,
                                      int64_t lane, S sum)
{
    if (isnan(as_complex(sum).re + as_complex(sum).im))
        store_plain_sum(job, output, lane);
    else
        job.out[output * job.lanes + lane] = sum;
}

/// For the ends of a call. Items beyond them only ever meet a zero, or go to no output.
template <class S, class Tap>
__device__ __forceinline__ S nearest_sample(const direct_filter_job<S, Tap>& job, int64_t item,
                                            int64_t lane)
{
    return job.in[minimum(maximum(item, 1 - job.length), job.items - 1) * job.lanes + lane];
}

template <class S, class Tap>
struct single_output {
    direct_filter_job<S, Tap> job;
    detail::divider lanes;

    __device__ void operator()(int64_t index) const
    {
        const int64_t output = lanes.quotient(index);
        job.out[index] = plain_sum(job, output, index - output * job.lanes);
    }
};

/// Without interpolation. In rows of `decimation` items, a run of outputs slides down each column,
/// in strips of a few rows. A `Team` of threads shares the strips of one lane.
template <class S, class Tap, int Team>
struct sliding_run {
    static constexpr int run = 16, rows = direct_filter_job<S, Tap>::padding_rows;
    direct_filter_job<S, Tap> job;
    detail::divider lanes, columns;

    int64_t threads() const { return divide_up(job.outputs, run) * job.lanes * Team; }

    template <class Sample>
    __device__ __forceinline__ void add_strips(S (&sums)[run], int member,
                                               const Sample& sample) const
    {
        const int width = int(job.decimation);
        const auto add_strip = [&](int first) {
            add_sliding_sums<rows>(
                sums, [&](int row) { return job.taps[first + row * width]; },
                [&](int row) { return sample(first, row); });
        };
        if constexpr (Team == 1) { // down each column, where the next strip's samples are cached
            for (int column = 0; column < width; column++)
                for (int first = column; first < job.length; first += rows * width)
                    add_strip(first);
        } else { // across the columns, so that neighbouring threads read neighbouring samples
            for (int strip = member;; strip += Team) {
                const int first = strip + int(columns.quotient(strip)) * (rows - 1) * width;
                if (first >= job.length)
                    return;
                add_strip(first);
            }
        }
    }

    __device__ void operator()(int64_t thread) const
    {
        const int member = int(thread % Team);
        const int64_t stretch = lanes.quotient(thread / Team),
                      lane = thread / Team - stretch * job.lanes;
        const int64_t first_output = stretch * run, width = job.decimation;
        const int64_t oldest = job.start + first_output * width - job.length + 1;
        S sums[run] = {};
        if (oldest >= 0 && oldest + job.length + (run + rows) * width <= job.items) {
            const S* const in = job.in.now + oldest * job.lanes + lane;
            const int64_t stride = width * job.lanes;
            add_strips(sums, member,
                       [&](int first, int row) { return (in + first * job.lanes)[row * stride]; });
        } else {
            add_strips(sums, member, [&](int first, int row) {
                return nearest_sample(job, oldest + first + row * width, lane);
            });
        }
        if constexpr (Team == 1) {
            GPUDSP_UNROLL
            for (int i = 0; i < run; i++)
                if (first_output + i < job.outputs)
                    store(job, first_output + i, lane, sums[i]);
        } else if (const S sum = team_sum(sums, member);
                   member < run && first_output + member < job.outputs) {
            store(job, first_output + member, lane, sum);
        }
    }

    /// Member i gets the total of the team's sums[i].
    static __device__ __forceinline__ S team_sum(const S (&sums)[run], int member)
    {
        S own{};
        GPUDSP_UNROLL
        for (int i = 0; i < run; i++)
            if (const S sum = warp_sum(sums[i]); member % warp == i)
                own = sum;
        if constexpr (Team > warp) {
            __shared__ S of_threads[Team];
            of_threads[member] = own;
            __syncthreads();
            for (int other = member + warp; other < Team; other += warp)
                own = own + of_threads[other];
        }
        return own;
    }
};

/// A thread block is one team.
constexpr int large_team = 4 * warp;

template <class S, class Tap>
__global__ void __launch_bounds__(large_team)
    large_team_kernel(const __grid_constant__ sliding_run<S, Tap, large_team> action)
{
    action(int64_t(blockIdx.x) * large_team + threadIdx.x);
}

constexpr int band_warps = 4, periods_in_thread = 2, periods_in_warp = periods_in_thread * warp;

/// One lane. A warp takes one group of outputs in each of many periods, which all have the same
/// taps, and goes through their samples a square of the matrix at a time.
template <class S, class Tap>
__global__ void __launch_bounds__(band_warps* warp, 3)
    band_kernel(const __grid_constant__ direct_filter_job<S, Tap> job, int64_t periods)
{
    constexpr int group = band_shape::group, rows_at_once = warp / group;
    __shared__ S all_tiles[band_warps][periods_in_warp][group + 1];
    __shared__ __align__(16) Tap all_squares[band_warps][group * group];
    auto& tile = all_tiles[threadIdx.x / warp];
    auto& square = all_squares[threadIdx.x / warp];
    const band_shape& band = job.band;
    const int member = int(threadIdx.x % warp), column = member % group, top_row = member / group;
    const int64_t task = int64_t(blockIdx.x) * band_warps + threadIdx.x / warp;
    const int64_t own_group = task % band.groups,
                  first_period = task / band.groups * periods_in_warp;
    if (first_period >= periods)
        return;

    const int64_t skipped = job.outputs_before % band.period_out;
    const int64_t oldest = (job.start - skipped * job.decimation) / job.interpolation +
                           first_period * band.period_in +
                           own_group * group * job.decimation / job.interpolation - job.length + 1;
    const bool is_inside =
        oldest >= 0 && oldest + (periods_in_warp - 1) * band.period_in + band.span <= job.items;
    const Tap* taps = job.banded_taps + own_group * band.span * group;
    S sums[periods_in_thread][group] = {};
    for (int64_t item = oldest + column; item < oldest + band.span;
         item += group, taps += group * group) {
        GPUDSP_UNROLL
        for (int i = 0; i < group * group; i += warp)
            square[i + member] = taps[i + member];
        if (is_inside) {
            const S* const in = job.in.now + item + top_row * band.period_in;
            GPUDSP_UNROLL
            for (int row = 0; row < periods_in_warp; row += rows_at_once)
                tile[top_row + row][column] = in[row * band.period_in];
        } else {
#pragma unroll 8
            for (int row = top_row; row < periods_in_warp; row += rows_at_once)
                tile[row][column] = nearest_sample(job, item + row * band.period_in, 0);
        }
        __syncwarp();
#pragma unroll 4
        for (int j = 0; j < group; j++) {
            GPUDSP_UNROLL
            for (int period = 0; period < periods_in_thread; period++) {
                const S x = tile[member + period * warp][j];
                GPUDSP_UNROLL
                for (int i = 0; i < group; i++)
                    sums[period][i] = multiply_add(square[j * group + i], x, sums[period][i]);
            }
        }
        __syncwarp();
    }

    GPUDSP_UNROLL
    for (int i = 0; i < periods_in_thread * group; i++)
        tile[member + i / group * warp][i % group] = sums[i / group][i % group];
    __syncwarp();
    const int64_t place = own_group * group + column;
#pragma unroll 4
    for (int row = top_row; row < periods_in_warp; row += rows_at_once)
        if (const int64_t output = (first_period + row) * band.period_out + place - skipped;
            place < band.period_out && output >= 0 && output < job.outputs)
            store(job, output, 0, tile[row][column]);
}

template <int Team, class S, class Tap>
void launch_sliding(queue& on, const direct_filter_job<S, Tap>& job)
{
    const sliding_run<S, Tap, Team> action{job, detail::divider(job.lanes),
                                           detail::divider(job.decimation)};
    if constexpr (Team == large_team)
        launch(on, large_team_kernel<S, Tap>, {action.threads() / Team, Team}, action);
    else
        detail::launch_each(on, action.threads(), action);
}

} // namespace

template <class S, class Tap>
void run_cuda(queue& on, const direct_filter_job<S, Tap>& job)
{
    if (job.outputs == 0)
        return;
    // A long filter decimates so much that a warp for each run would leave the GPU half empty.
    constexpr int64_t long_filter = 2 * large_team * direct_filter_job<S, Tap>::padding_rows;
    if (slides(job.interpolation, job.decimation, job.length, job.lanes))
        return job.lanes > 1              ? launch_sliding<1>(on, job)
               : job.length < long_filter ? launch_sliding<warp>(on, job)
                                          : launch_sliding<large_team>(on, job);
    if (job.band.span == 0)
        return detail::launch_each(on, job.outputs * job.lanes,
                                   single_output<S, Tap>{job, detail::divider(job.lanes)});
    const int64_t periods =
        divide_up(job.outputs_before % job.band.period_out + job.outputs, job.band.period_out);
    const int64_t tasks = divide_up(periods, periods_in_warp) * job.band.groups;
    launch(on, band_kernel<S, Tap>, {divide_up(tasks, band_warps), band_warps * warp}, job,
           periods);
}

template void run_cuda(queue&, const direct_filter_job<float, float>&);
template void run_cuda(queue&, const direct_filter_job<cf32, float>&);
template void run_cuda(queue&, const direct_filter_job<cf32, cf32>&);

} // namespace gr::gpudsp
