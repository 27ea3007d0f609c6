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

    template <class Sample>
    GPUDSP_HD void add_strips(S (&sums)[run], const Tap* taps, const Sample& sample) const
    {
#pragma unroll 1
        for (int column = 0; column < frame_in; column++)
#pragma unroll 1
            for (int first = column; first < job.length; first += strip * frame_in) {
                // As add_sliding_sums(), of which GCC 12 at -O3 drops terms for these real samples.
                S samples[run + strip - 1];
                GPUDSP_UNROLL
                for (int row = 0; row < run + strip - 1; row++)
                    samples[row] = sample(first, row);
                GPUDSP_UNROLL
                for (int row = 0; row < strip; row++) {
                    const Tap tap =
                        first + row * frame_in < int(job.length) ? taps[offset(first, row)] : Tap{};
                    GPUDSP_UNROLL
                    for (int i = 0; i < run; i++)
                        sums[i] = multiply_add(tap, samples[i + row], sums[i]);
                }
            }
    }
    /// In 32 bits, or the registers would leave room for only one thread block.
    GPUDSP_HD unsigned offset(int first, int row) const
    {
        return first * unsigned(job.lanes) + row * (frame_in * unsigned(job.lanes));
    }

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
        if (oldest >= 0 && oldest + job.length + (run + strip) * frame_in <= job.items) {
            const S* const in = job.in.now + oldest * job.lanes + lane;
            add_strips(sums, taps, [&](int first, int row) { return in[offset(first, row)]; });
        } else { // items beyond the call's end only ever meet a zero, or go to no output
            add_strips(sums, taps, [&](int first, int row) {
                const int64_t item = minimum(oldest + first + row * frame_in, job.items - 1);
                return job.in[item * job.lanes + lane];
            });
        }

        S* const out = job.out + first_output * job.lanes + lane;
        const int64_t stride = apart * job.lanes, end = (job.outputs - first_output) * job.lanes;
        S total{};
        GPUDSP_UNROLL
        for (int i = 0; i < run; i++)
            if (i * stride < end) {
                out[i * stride] = sums[i];
                total = total + sums[i];
            }
        // The zeros after the taps must not spread a NaN or an infinity beyond the filter's length.
        if (const float both = as_complex(total).re + as_complex(total).im; both != both) {
#pragma unroll 1
            for (int i = 0; i < run && i * stride < end; i++)
                out[i * stride] = plain_sum(job, first_output + i * apart, lane);
        }
    }
};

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
    for_each(owner.queue(), runs.threads(), runs);
}

template void enqueue_lane_filters(const op&, const direct_filter_job<float, float>&);
template void enqueue_lane_filters(const op&, const direct_filter_job<cf32, float>&);
template void enqueue_lane_filters(const op&, const direct_filter_job<cf32, cf32>&);

} // namespace gr::gpudsp
