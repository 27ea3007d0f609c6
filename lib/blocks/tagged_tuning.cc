#include "blocks/tagged_tuning.h"

#include "blocks/tag_routes.h"
#include "runtime/adapter/block_state.h"
#include "runtime/plan/run_plan.h"

namespace gr::gpudsp {
namespace {

std::optional<tag_route> route_to(const block& reader, const pmt::pmt_t& source_id)
{
    const std::shared_ptr<run_plan>& plan = state_of(reader).plan;
    if (!plan)
        return {};
    tag_routes routes(plan->graph().node_of(reader));
    const tag_route* route = routes.from(source_id);
    return route ? std::optional(*route) : std::nullopt;
}

} // namespace

std::optional<double> rate_ratio_at(const block& reader, const pmt::pmt_t& source_id)
{
    std::optional<tag_route> route = route_to(reader, source_id);
    if (!route || !route->proves_rate())
        return {};
    return route->rate.ratio();
}

band_shift band_shift_at(const block& reader, const pmt::pmt_t& source_id, double item_rate)
{
    band_shift shift{};
    const std::optional<tag_route> route = route_to(reader, source_id);
    if (!route)
        return shift;
    for (const auto& [tuner, rate_since] : route->tuners) {
        // A filter may have been given its frequency in other units, such as cycles a sample.
        const auto [center_freq, sampling_freq] = tuning_of(*tuner).value_or(tuning{});
        shift.by_tuners +=
            center_freq * (sampling_freq > 0 ? item_rate / rate_since / sampling_freq : 1);
    }
    if (route->offset && !route->has_unknown_converter)
        shift.by_others = *route->offset * item_rate;
    return shift;
}

} // namespace gr::gpudsp
