#include "ops/filter_job.h"

#include <gnuradio/gpudsp/generate.h>

#include <volk/volk.h>

namespace gr::gpudsp {
namespace {

const lv_32fc_t* as_volk(const cf32* samples) { return reinterpret_cast<const lv_32fc_t*>(samples); }

void dot(float* out, const float* in, const float* taps, unsigned length)
{
    volk_32f_x2_dot_prod_32f_u(out, in, taps, length);
}
void dot(cf32* out, const cf32* in, const float* taps, unsigned length)
{
    volk_32fc_32f_dot_prod_32fc_u(reinterpret_cast<lv_32fc_t*>(out), as_volk(in), taps, length);
}
void dot(cf32* out, const cf32* in, const cf32* taps, unsigned length)
{
    volk_32fc_x2_dot_prod_32fc_u(reinterpret_cast<lv_32fc_t*>(out), as_volk(in), as_volk(taps), length);
}

template <class S, class Tap>
void across_lanes(S* __restrict out, const S* __restrict in, const Tap* taps, int64_t length, int64_t lanes)
{
    std::fill_n(out, lanes, S{});
    for (int64_t j = 0; j < length; j++)
        for (int64_t lane = 0; lane < lanes; lane++)
            out[lane] = multiply_add(taps[j], in[j * lanes + lane], out[lane]);
}

} // namespace

template <class S, class Tap>
void run_cpu(const direct_filter_job<S, Tap>& job)
{
    detail::vectorised([&] {
        for (int64_t k = 0; k < job.outputs; k++)
            if (job.lanes == 1)
                dot(job.out + k, job.samples_for(k), job.taps_for(k), unsigned(job.length));
            else
                across_lanes(job.out + k * job.lanes, job.samples_for(k), job.taps_for(k), job.length, job.lanes);
    });
}

template void run_cpu(const direct_filter_job<float, float>&);
template void run_cpu(const direct_filter_job<cf32, float>&);
template void run_cpu(const direct_filter_job<cf32, cf32>&);

} // namespace gr::gpudsp
