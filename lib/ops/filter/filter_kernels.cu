#include "ops/filter/filter_job.h"

#include "fft/device_fft.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

template <class S, class Tap>
struct direct_output {
    direct_filter_job<S, Tap> job;
    detail::divider lanes;

    GPUDSP_HD void operator()(int64_t index) const
    {
        const int64_t output = lanes.quotient(index);
        const S* in = job.samples_for(output) + (index - output * job.lanes);
        const Tap* taps = job.taps_for(output);
        S sum{};
        for (int j = 0; j < int(job.length); j++, in += job.lanes)
            sum = multiply_add(taps[j], *in, sum);
        job.out[index] = sum;
    }
};

template <class Layout, class S>
__global__ void __launch_bounds__(Layout::threads, 768 / Layout::threads)
    fast_kernel(fast_filter_job<S> job, unsigned inverse_decimation, const cf32* roots)
{
    constexpr int each = Layout::each, team = Layout::team;
    const int64_t block = int64_t(blockIdx.x) * Layout::transforms + Layout::transform();
    const int overlap = Layout::length - job.hop, member = Layout::member();
    const int64_t left = job.items - block * job.hop;
    const int fresh = int(maximum<int64_t>(0, minimum<int64_t>(left, job.hop)));
    const int present = fresh ? overlap + fresh : 0;
    const S* in = job.in.from(block * job.hop - overlap);

    cf32 v[each];
    GPUDSP_UNROLL
    for (int i = 0; i < each; i++)
        v[i] = member + i * team < present ? as_complex(in[member + i * team]) : cf32{};
    device_fft<Layout>(v, roots);
    GPUDSP_UNROLL
    for (int i = 0; i < each; i++)
        v[i] = conjugate(v[i] * job.response[member + i * team]);
    device_fft<Layout>(v, roots);

    S* out = job.out + block * (job.hop / job.decimation);
    GPUDSP_UNROLL
    for (int i = 0; i < each; i++) {
        const auto place = unsigned(member + i * team - overlap);
        const unsigned kept = job.decimation == 1 ? place : __umulhi(place, inverse_decimation);
        if (place < unsigned(fresh) && kept * job.decimation == place)
            out[kept] = job.sample(conjugate(v[i]));
    }
}

template <int N, class S>
void launch_blocks(queue& on, const fast_filter_job<S>& job, const cf32* roots)
{
    using layout = row_layout<float, N>;
    launch(on, fast_kernel<layout, S>, blocks_for<layout>(job.blocks()), job,
           UINT_MAX / job.decimation + 1, roots);
}

} // namespace

template <class S, class Tap>
void run_cuda(queue& on, const direct_filter_job<S, Tap>& job)
{
    for_each(on, job.outputs * job.lanes, direct_output<S, Tap>{job, detail::divider(job.lanes)});
}

template <class S>
void launch_fast_filter(queue& on, const fast_filter_job<S>& job, const cf32* roots)
{
    if (job.size == small_fused_block)
        launch_blocks<small_fused_block>(on, job, roots);
    else
        launch_blocks<large_fused_block>(on, job, roots);
}

template void run_cuda(queue&, const direct_filter_job<float, float>&);
template void run_cuda(queue&, const direct_filter_job<cf32, float>&);
template void run_cuda(queue&, const direct_filter_job<cf32, cf32>&);
template void launch_fast_filter(queue&, const fast_filter_job<float>&, const cf32*);
template void launch_fast_filter(queue&, const fast_filter_job<cf32>&, const cf32*);

} // namespace gr::gpudsp
