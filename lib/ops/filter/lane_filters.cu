#include "ops/filter/lane_filters.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

template <class S, class Tap>
GPUDSP_HD const Tap* lane_taps_for(const direct_filter_job<S, Tap>& job, int64_t output)
{
    return job.taps + (job.taps_for(output) - job.taps) * job.lanes;
}

template <class S, class Tap>
GPUDSP_HD S plain_sum(const direct_filter_job<S, Tap>& job, int64_t output, int64_t lane)
{
    const S* in = job.samples_for(output) + lane;
    const Tap* taps = lane_taps_for(job, output) + lane;
    S sum{};
#pragma unroll 4
    for (int64_t at = 0; at < job.length * job.lanes; at += job.lanes)
        sum = multiply_add(taps[at], in[at], sum);
    return sum;
}

template <class S, class Tap>
struct single_outputs {
    direct_filter_job<S, Tap> job;
    GPUDSP_HD S operator()(int64_t output, int64_t lane) const
    {
        return plain_sum(job, output, lane);
    }
};

/// A thread takes a run of one lane's outputs that lie a frame apart, and so have the same taps. In
/// rows of a frame's inputs, the run slides down each column, in strips of a few rows.
template <class S, class Tap>
struct lane_runs {
    static constexpr int run = 16, strip = is_complex<Tap> ? 8 : 16;
    direct_filter_job<S, Tap> job;
    int frame_in;
    detail::divider lanes, frame_out;

    int64_t threads() const
    {
        return divide_up(job.outputs, run * frame_out.by()) * frame_out.by() * job.lanes;
    }

    /// Each call of next_sample() gives that of the next row. Stepping takes fewer instructions and
    /// registers than an index for each row would.
    template <class NextSample>
    GPUDSP_HD void add_column(S (&sums)[run], const Tap* taps, int column,
                              NextSample next_sample) const
    {
        S samples[run + strip - 1];
        GPUDSP_UNROLL
        for (int row = 0; row < run - 1; row++)
            samples[strip + row] = next_sample();
        taps += column * job.lanes;
#pragma unroll 1
        for (int rows = (int(job.length) - column - 1) / frame_in + 1; rows > 0; rows -= strip) {
            GPUDSP_UNROLL
            for (int row = 0; row < run + strip - 1; row++)
                samples[row] = row < run - 1 ? samples[strip + row] : next_sample();
            GPUDSP_UNROLL
            for (int row = 0; row < strip; row++, taps += row_samples()) {
                const Tap tap = row < rows ? *taps : Tap{};
                GPUDSP_UNROLL
                for (int i = 0; i < run; i++)
                    sums[i] = multiply_add(tap, samples[i + row], sums[i]);
            }
        }
    }
    GPUDSP_HD unsigned row_samples() const { return frame_in * unsigned(job.lanes); }

    GPUDSP_HD void operator()(int64_t thread) const
    {
        const int64_t index = lanes.quotient(thread), lane = thread - index * job.lanes;
        const int64_t apart = frame_out.by(), stretch = frame_out.quotient(index);
        const int64_t first_output = index + stretch * (run - 1) * apart;
        if (first_output >= job.outputs)
            return;
        const int64_t at = job.start + first_output * job.decimation;
        const int64_t oldest =
            (job.interpolation == 1 ? at : at / job.interpolation) - job.length + 1;
        const Tap* taps = lane_taps_for(job, first_output) + lane;
        S sums[run] = {};
        const bool is_within =
            oldest >= 0 && oldest + job.length + (run + strip) * frame_in <= job.items;
#pragma unroll 1
        for (int column = 0; column < frame_in; column++) {
            int64_t item = oldest + column - frame_in;
            if (is_within) {
                const S* in = job.in.now + item * job.lanes + lane;
                add_column(sums, taps, column, [&] { return *(in += row_samples()); });
            } else { // items beyond the call's end only ever meet a zero, or go to no output
                add_column(sums, taps, column, [&] {
                    return job.in[minimum(item += frame_in, job.items - 1) * job.lanes + lane];
                });
            }
        }

        S* const out = job.out + first_output * job.lanes + lane;
        const int64_t stride = apart * job.lanes;
        const int count =
            int(minimum<int64_t>(frame_out.quotient(job.outputs - first_output - 1) + 1, run));
        S total{}, *next = out;
        GPUDSP_UNROLL
        for (int i = 0; i < run; i++, next += stride)
            if (i < count) {
                *next = sums[i];
                total = total + sums[i];
            }
        // The zeros after the taps must not spread a NaN or an infinity beyond the filter's length.
        if (const float both = as_complex(total).re + as_complex(total).im; both != both) {
#pragma unroll 1
            for (int i = 0; i < count; i++)
                out[i * stride] = plain_sum(job, first_output + i * apart, lane);
        }
    }
};

#ifdef __CUDACC__
constexpr int run_threads = 128;

/// Left alone, the compiler takes so many registers that too few threads fit.
template <class S, class Tap>
__global__ void __launch_bounds__(run_threads, is_complex<S> ? 4 : 6)
    lane_runs_kernel(const __grid_constant__ lane_runs<S, Tap> runs)
{
    runs(int64_t(blockIdx.x) * run_threads + threadIdx.x);
}
#endif

template <class S, class Tap>
void filter_on_cpu(const direct_filter_job<S, Tap>& job)
{
    const int64_t lanes = job.lanes, end = job.length * lanes;
    for (int64_t output = 0; output < job.outputs; output++) {
        const S* __restrict in = job.samples_for(output);
        const Tap* __restrict taps = lane_taps_for(job, output);
        S* __restrict out = job.out + output * lanes;
        std::fill_n(out, lanes, S{});
        for (int64_t at = 0; at < end; at += lanes)
            for (int64_t lane = 0; lane < lanes; lane++)
                out[lane] = multiply_add(taps[at + lane], in[at + lane], out[lane]);
    }
}

} // namespace

template <class S, class Tap>
void enqueue_lane_filters(const op& owner, const direct_filter_job<S, Tap>& job)
{
    if (owner.device().is_host())
        return owner.queue().call([job] { detail::vectorised([&] { filter_on_cpu(job); }); });
    // With fewer taps in a column, a strip would be mostly zeros. This also keeps its steps in an
    // int.
    constexpr int64_t few_rows = 4;
    const op_shape& shape = owner.shape();
    if (job.length < few_rows * shape.frame_in)
        return generate(owner.queue(), job.out, job.outputs, job.lanes,
                        single_outputs<S, Tap>{job});
    const lane_runs<S, Tap> runs{job, int(shape.frame_in), detail::divider(job.lanes),
                                 detail::divider(shape.frame_out)};
#ifdef __CUDACC__
    if (owner.queue().cuda_stream())
        return launch(owner.queue(), lane_runs_kernel<S, Tap>,
                      {divide_up(runs.threads(), run_threads), run_threads}, runs);
#endif
    owner.queue().call([runs] {
        for (int64_t thread = 0; thread < runs.threads(); thread++)
            runs(thread);
    });
}

template void enqueue_lane_filters(const op&, const direct_filter_job<float, float>&);
template void enqueue_lane_filters(const op&, const direct_filter_job<cf32, float>&);
template void enqueue_lane_filters(const op&, const direct_filter_job<cf32, cf32>&);

} // namespace gr::gpudsp
