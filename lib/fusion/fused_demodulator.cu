#include "fusion/fused_demodulator.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

/// A team of threads for each stretch.
struct demodulate_rest {
    demodulation demodulated;
    fused_demodulator::stretches done;
    detail::divider team;
    int64_t lanes, count;
    const cf32* last_item;
    cf32* next_last_item;
    map_chain maps;
    void* out;

    GPUDSP_HD void operator()(int64_t thread) const
    {
        const cf32* samples = demodulated.samples;
        const int64_t stretch = team.quotient(thread), first = stretch * done.items * lanes;
        const int64_t items = done.marks && done.marks[stretch] ? done.items : 1;
        const int64_t end = minimum(first + items * lanes, count);
        for (int64_t at = first + thread - stretch * team.by(); at < end; at += team.by())
            store_mapped(
                maps, out, at,
                demodulated(samples[at], at < lanes ? last_item[at] : samples[at - lanes]));
        if (thread < lanes)
            next_last_item[thread] = samples[count - lanes + thread];
    }
};

} // namespace

demodulation fused_demodulator::begin(const op_call& call, const map_chain& absorbed)
{
    device& on = d_owner.device();
    d_lanes = saturating_product(d_owner.shape().outputs[0].dims);
    d_next_last_item.reserve(on, d_lanes);
    if (call.first == 0)
        d_owner.queue().zero(d_last_item.reserve(on, d_lanes), d_lanes * sizeof(cf32));
    d_later_maps.length = absorbed.length - 1;
    std::copy_n(absorbed.maps + 1, d_later_maps.length, d_later_maps.maps);
    d_demodulation = {absorbed.maps[0].parameters.as<float>(),
                      d_samples.reserve(on, std::max<int64_t>(call.produced, 1) * d_lanes)};
    return d_demodulation;
}

void fused_demodulator::finish(const op_call& call, stretches done, bool kept)
{
    const int64_t team = done.marks ? std::max<int64_t>(d_lanes, warp) : d_lanes;
    for_each(d_owner.queue(), divide_up(call.produced, done.items) * team,
             demodulate_rest{d_demodulation, done, detail::divider(team), d_lanes,
                             call.produced * d_lanes, d_last_item.get(), d_next_last_item.get(),
                             d_later_maps, call.outputs[0]});
    if (kept && call.produced > 0 && !d_owner.queue().is_dry_run())
        std::swap(d_last_item, d_next_last_item);
}

} // namespace gr::gpudsp
