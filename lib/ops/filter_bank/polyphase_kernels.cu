#include "ops/filter_bank/polyphase.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

constexpr int run = polyphase_job::run, group = polyphase_job::depth_group;

/// One column of `run` frames that lie a whole row apart. They share all but one sample each with
/// the frame before, which slide through registers. Only the first `live` frames exist.
template <bool Whole>
__device__ __forceinline__ void fold_run(const polyphase_job& job, int width, int64_t frame,
                                         int column, int live, cf32 (&sums)[run])
{
    const cf32* in = job.in.from(job.start + frame * job.decimation) + column;
    const float* taps = job.reversed_taps + column;
    const int rows = live + job.depth - 1;
    cf32 window[run + group - 1];
    GPUDSP_UNROLL
    for (int i = 0; i < run - 1; i++)
        window[i] = Whole || i < rows ? in[i * width] : cf32{};
#pragma unroll 2
    for (int row = 0; row < job.depth; row += group) {
        GPUDSP_UNROLL
        for (int i = run - 1; i < run + group - 1; i++)
            window[i] = Whole || row + i < rows ? in[(row + i) * width] : cf32{};
        GPUDSP_UNROLL
        for (int tap = 0; tap < group; tap++) {
            const float weight = taps[(row + tap) * width];
            GPUDSP_UNROLL
            for (int i = 0; i < run; i++)
                sums[i] = multiply_add(weight, window[tap + i], sums[i]);
        }
        GPUDSP_UNROLL
        for (int i = 0; i < run - 1; i++)
            window[i] = window[i + group];
    }
}

/// Folds the run that starts at `frame`, and returns how many of its frames exist.
__device__ __forceinline__ int fold(const polyphase_job& job, int width, int spacing, int64_t frame,
                                    int column, cf32 (&sums)[run])
{
    const int64_t left = job.frames - frame;
    const int live = left >= run * spacing ? run
                     : left > 0            ? (int(left) + spacing - 1) / spacing
                                           : 0;
    if (live == run)
        fold_run<true>(job, width, frame, column, live, sums);
    else if (live > 0)
        fold_run<false>(job, width, frame, column, live, sums);
    return live;
}

struct fold_runs {
    polyphase_job job;
    detail::divider channels, spacing;

    __device__ void operator()(int64_t index) const
    {
        const int64_t which = channels.quotient(index), stretch = spacing.quotient(which);
        const int column = int(index - which * job.channels), apart = int(spacing.by());
        const int offset = int(which - stretch * apart);
        const int64_t frame = stretch * apart * run + offset;
        cf32 sums[run] = {};
        const int live = fold(job, job.channels, apart, frame, column, sums);
        cf32* out = job.out + frame * job.channels +
                    (column + job.rotation + offset * job.decimation) % job.channels;
        GPUDSP_UNROLL
        for (int i = 0; i < run; i++)
            if (i < live)
                out[int64_t(i) * apart * job.channels] = sums[i];
    }
};

/// For a decimation that does not divide the channels, where frames share no column.
struct fold_one {
    polyphase_job job;
    detail::divider channels;

    __device__ void operator()(int64_t index) const
    {
        const int64_t frame = channels.quotient(index);
        const int column = int(index - frame * job.channels);
        const cf32* in = job.in.from(job.start + frame * job.decimation);
        cf32 sum{};
#pragma unroll 4
        for (int row = 0; row < job.depth; row++)
            sum = multiply_add(job.reversed_taps[row * job.channels + column],
                               in[row * job.channels + column], sum);
        job.out[frame * job.channels + (column + job.rotation_of(frame)) % job.channels] = sum;
    }
};

} // namespace

void run_cuda(queue& on, const polyphase_job& job)
{
    const detail::divider channels(job.channels);
    if (job.channels % job.decimation != 0)
        return detail::launch_each(on, job.frames * job.channels, fold_one{job, channels});
    const int64_t spacing = job.channels / job.decimation;
    detail::launch_each(on, divide_up(job.frames, run * spacing) * spacing * job.channels,
                        fold_runs{job, channels, detail::divider(spacing)});
}

} // namespace gr::gpudsp
