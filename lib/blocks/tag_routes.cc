#include "blocks/tag_routes.h"

#include "ops/filter_bank/channelizer.h"
#include "runtime/adapter/block_state.h"

#include <gnuradio/filter/freq_xlating_fir_filter.h>
#include <gnuradio/gpudsp/filter.h>

#include <set>

namespace gr::gpudsp {
namespace {

using node = topology::node;

template <class... Tuners>
std::optional<tuning> tuning_as(gr::block& any)
{
    std::optional<tuning> found;
    const auto ask = [&](auto* tuner) {
        if (!tuner)
            return;
        found = {tuner->center_freq(), 0};
        if constexpr (std::is_base_of_v<block, std::remove_pointer_t<decltype(tuner)>>)
            found->sampling_freq = tuner->sampling_freq();
    };
    (ask(dynamic_cast<Tuners*>(&any)), ...);
    return found;
}

bool is_unknown_converter(const node& any)
{
    const std::string name = any.any->name();
    const bool is_known = any.ours ? state_of(*any.ours).is_built_in
                                   : name.find("filter") != std::string::npos ||
                                         name.find("resampler") != std::string::npos;
    return !is_known && any.rate().ratio() < 1;
}

/// Blocks that may move the band, and do not tell how far.
bool is_mixer(const node& any)
{
    static const std::set<std::string> names{
        "rotator_cc",          "multiply_cc",       "multiply_conjugate_cc",
        "pfb_channelizer_ccf", "pfb_decimator_ccf", "pfb_synthesizer_ccf"};
    const bool has_a_stock_name = !any.ours || state_of(*any.ours).is_twin;
    return has_a_stock_name ? names.count(any.any->name()) > 0 : any.ours->op().traits().mixes;
}

/// A gate, keep_one_in_n and Python's basic_block look the same from outside as the two stock
/// blocks named here. Our blocks that send messages pass every item on.
bool may_hide_its_rate(const node& any)
{
    const bool is_general =
        any.ours
            ? any.ours->op().traits().counts_vary && any.ours->op().traits().message_ports.empty()
            : !any.any->fixed_rate() && any.any->name() != "skiphead" && any.any->name() != "delay";
    return is_general && !any.inputs.empty() && any.rate().ratio() == 1;
}

/// Where two routes meet, only what they agree on is known. Returns whether `kept` changed.
bool merge(tag_route& kept, const tag_route& other)
{
    if (!kept.offset || (kept.offset == other.offset && kept.tuners == other.tuners))
        return false;
    kept.offset.reset();
    return true;
}

} // namespace

std::optional<tuning> tuning_of(const node& any)
{
    namespace stock = gr::filter;
    return tuning_as<freq_xlating_fir_filter_ccf, freq_xlating_fir_filter_ccc,
                     freq_xlating_fir_filter_fcf, freq_xlating_fir_filter_fcc,
                     stock::freq_xlating_fir_filter_ccf, stock::freq_xlating_fir_filter_ccc,
                     stock::freq_xlating_fir_filter_fcf, stock::freq_xlating_fir_filter_fcc,
                     stock::freq_xlating_fir_filter_scf, stock::freq_xlating_fir_filter_scc>(
        *any.any);
}

bool tag_route::proves_rate()
{
    // Between its calls, a block that keeps the rate has given as many items as it took.
    const auto keeps_rate = [](const node* each) {
        const uint64_t written = each->any->nitems_written(0);
        return written > 0 && written == each->any->nitems_read(0);
    };
    unproven.erase(std::remove_if(unproven.begin(), unproven.end(), keeps_rate), unproven.end());
    return unproven.empty();
}

tag_routes::tag_routes(const node& sink)
{
    follow(*sink.inputs.at(0), {});
    for (const node* each : d_upstream) {
        // A tag's srcid is usually its block's alias. UHD's is the name and the id.
        d_by_name.emplace(each->any->alias(), each);
        d_by_name.emplace(each->any->name() + std::to_string(each->any->unique_id()), each);
        if (each->ours)
            for (const pmt::pmt_t& name : state_of(*each->ours).role.tag_sources)
                d_by_name.emplace(pmt::symbol_to_string(name), each);
    }
    for (const node* each : d_upstream) {
        if (!each->inputs.empty())
            continue;
        const tag_route& route = d_routes[each];
        if (!d_from_sources) {
            d_from_sources = route;
        } else if (d_from_sources->rate.ratio() == route.rate.ratio()) {
            merge(*d_from_sources, route);
        } else {
            d_from_sources.reset();
            return;
        }
    }
}

void tag_routes::follow(const topology::stream& upward, tag_route route)
{
    const node& writer = *upward.writer;
    const auto [known, is_new] = d_routes.try_emplace(&writer, route);
    if (is_new)
        d_upstream.push_back(&writer);
    const auto* bank = writer.ours ? dynamic_cast<channelizer_op*>(&writer.ours->op()) : nullptr;
    // A channelizer that is met again is met at another channel.
    if (!is_new && (bank || merge(known->second, route)))
        route.offset.reset();
    else if (!is_new)
        return;

    if (writer.ours)
        route.delay += double(writer.ours->op().shape().delay + writer.ours->op().shape().padding) *
                       route.rate.ratio();
    route.rate = route.rate * writer.rate();
    if (!writer.inputs.empty())
        route.delay += writer.any->sample_delay(0) * route.rate.ratio();
    route.has_unknown_converter |= is_unknown_converter(writer);
    if (may_hide_its_rate(writer))
        route.unproven.push_back(&writer);
    if (tuning_of(writer))
        route.tuners.emplace_back(&writer, route.rate.ratio());
    const std::optional<double> moved = bank ? bank->offset_of(upward.port) : 0;
    if (route.offset && moved && !is_mixer(writer))
        *route.offset += *moved / route.rate.ratio();
    else
        route.offset.reset();
    for (const topology::stream* input : writer.inputs)
        follow(*input, route);
}

const node* tag_routes::named(const pmt::pmt_t& source_id) const
{
    const auto found = pmt::is_symbol(source_id) ? d_by_name.find(pmt::symbol_to_string(source_id))
                                                 : d_by_name.end();
    return found == d_by_name.end() ? nullptr : found->second;
}

tag_route* tag_routes::from(const pmt::pmt_t& source_id)
{
    if (const node* maker = named(source_id))
        return &d_routes[maker];
    return d_from_sources ? &*d_from_sources : nullptr;
}

} // namespace gr::gpudsp
