#include "runtime/plan/ring_planner.h"

#include "runtime/adapter/block_state.h"

namespace gr::gpudsp {
namespace {

/// Up to this many outputs, a copy each is cheaper than a kernel's writes across the bus.
constexpr size_t max_mirrored_ports = 8;

/// With more rings, the scheduler sets the pace, and further memory gains nothing.
constexpr int64_t few_rings = 64;

} // namespace

bool may_be_read_whole(const topology::stream& read)
{
    return std::any_of(read.readers.begin(), read.readers.end(), [](const auto& each) {
        const block* ours = each.by->ours;
        return ours && ours->op().traits().counts_vary && state_of(*ours).may_decline();
    });
}

ring_planner::ring_planner(const topology& graph, const std::vector<stream_demand>& demands,
                           const std::vector<fused_chain>& chains)
    : d_graph(graph), d_demands(demands), d_growth(demands.size())
{
    for (const stream& each : graph.streams())
        d_rings += each.writer->ours != nullptr;
    share_spare_memory(chains);
    for (const fused_chain& chain : chains)
        lay_out(chain);
}

ring::layout ring_planner::layout_for(const stream& planned) const
{
    if (const auto fused = d_fused_layouts.find(&planned); fused != d_fused_layouts.end())
        return fused->second;
    ring::layout layout = usual_layout(planned);
    if (ring* shown = planned.readers.empty() ? nullptr : alias_for(planned, layout)) {
        layout.alias_of = shown;
        layout.stored_bytes = shown->storage_bytes();
    }
    return layout;
}

/// Longer calls only help a block that launches kernels, which one that is absorbed does not.
void ring_planner::share_spare_memory(const std::vector<fused_chain>& chains)
{
    if (d_rings > few_rings)
        return;
    std::vector<bool> is_absorbed(d_demands.size());
    for (const fused_chain& chain : chains)
        for (size_t link = 1; link < chain.links.size(); link++)
            is_absorbed[chain.links[link].stream->index] = true;
    std::map<const device*, std::vector<const stream*>> by_device;
    for (const stream& each : d_graph.streams())
        if (each.writer->ours)
            by_device[device_of(*each.writer)].push_back(&each);
    for (const auto& [on, streams] : by_device) {
        double full = 0, growing = 0;
        for (const stream* each : streams) {
            const double rings =
                full_rings_in(d_demands[each->index].share) / double(each->writer->outputs.size());
            full += rings;
            growing += is_absorbed[each->index] ? 0 : rings;
        }
        const int64_t growth = ring_growth(*on, full, growing);
        for (const stream* each : streams)
            d_growth[each->index] = is_absorbed[each->index] ? 0 : growth;
    }
}

int64_t ring_planner::ring_items(const stream& planned, const ring::layout& layout,
                                 decltype(ring_bytes)* bytes_for) const
{
    const block_state& writer = state_of(*planned.writer->ours);
    const stream_demand& demand = d_demands[planned.index];
    const buffer_request request = writer.requests[planned.port];
    ring_demand wanted{};
    wanted.ports = int(writer.requests.size());
    wanted.setting = writer.buffer_bytes;
    wanted.crosses_bus = layout.read_elsewhere;
    wanted.share = demand.share;
    wanted.is_fork = demand.is_fork;
    wanted.all_rings = d_rings;
    wanted.growth = d_growth[planned.index];
    const int64_t by_default =
        std::max(bytes_for(*device_of(*planned.writer), wanted) / planned.item_bytes(),
                 2 * demand.held_downstream);
    const int64_t chosen = request.max_items > 0 ? request.max_items : by_default;
    return std::min(std::max({chosen, request.min_items, 2 * layout.longest_step}), max_ring_items);
}

/// The input whose memory `planned` can show, or null.
ring* ring_planner::alias_for(const stream& planned, const ring::layout& layout) const
{
    const op& writer = planned.writer->ours->op();
    const buffer_request request = state_of(*planned.writer->ours).requests[planned.port];
    if (!writer.shape().passes_through || layout.read_elsewhere || request.min_items > 0)
        return nullptr;
    ring* input = ring::on_device(*planned.writer->inputs[0]->buffer, writer.device());
    // Two rings in a row hold more than one, which a large frame downstream may depend on.
    const int64_t items =
        std::max(4 * layout.longest_step, 2 * d_demands[planned.index].held_downstream);
    return input && input->storage_bytes() >= items * planned.item_bytes() ? input : nullptr;
}

bool ring_planner::lay_out(const deferred_chain& chain)
{
    ring* shown = ring::on_device(*chain.first().inputs[0]->buffer, *device_of(chain.first()));
    std::vector<ring::layout> layouts;
    for (const auto& [deferred, samples_in_item] : chain.links) {
        const auto fused = d_fused_layouts.find(deferred);
        ring::layout& layout = layouts.emplace_back(
            fused != d_fused_layouts.end() ? fused->second : usual_layout(*deferred));
        layout.stored_item_bytes = samples_in_item * chain.sample_bytes;
        if (!shown || shown->storage_bytes() < 4 * layout.longest_step * layout.stored_item_bytes)
            return false;
        layout.alias_of = shown;
        layout.stored_bytes = shown->storage_bytes();
    }
    for (size_t link = 0; link < layouts.size(); link++)
        d_fused_layouts[chain.links[link].stream] = layouts[link];
    return true;
}

/// For a ring with memory of its own.
ring::layout ring_planner::usual_layout(const stream& planned) const
{
    const topology::node& writer = *planned.writer;
    ring::layout layout{};
    layout.longest_step =
        std::max(d_demands[planned.index].longest_step, writer.ours->op().shape().frame_out);
    for (const topology::reader& each : planned.readers)
        (device_of(*each.by) == device_of(writer) ? layout.read_here : layout.read_elsewhere) =
            true;
    // An optional output that was disconnected under lock() must not limit the calls.
    layout.items = planned.readers.empty() ? max_ring_items : ring_items(planned, layout);
    layout.one_of_many = state_of(*writer.ours).requests.size() > max_mirrored_ports;
    layout.stored_item_bytes = planned.item_bytes();
    layout.stored_bytes = layout.items * planned.item_bytes();
    layout.longest_stored_step =
        (may_be_read_whole(planned) ? layout.items : layout.longest_step) * planned.item_bytes();
    return layout;
}

/// The first ring gets the room of all, so that the chain holds as much as it would unfused.
/// Among many rings, the later ones add only the room that they need.
void ring_planner::lay_out(const fused_chain& chain)
{
    const stream& first = *chain.links[0].stream;
    int64_t bytes = 0, longest_step = 0;
    for (const auto& [fused, samples_in_item] : chain.links) {
        ring::layout& layout = d_fused_layouts[fused] = usual_layout(*fused);
        layout.stored_item_bytes = samples_in_item * chain.sample_bytes;
        layout.alias_of = fused == &first ? nullptr : &dynamic_cast<ring&>(*first.buffer);
        const bool adds_only_its_minimum = layout.alias_of && d_rings > few_rings;
        bytes +=
            (adds_only_its_minimum ? ring_items(*fused, layout, min_ring_bytes) : layout.items) *
            layout.stored_item_bytes;
        longest_step = std::max(longest_step, layout.longest_step * layout.stored_item_bytes);
        // It costs no memory to pass on the first block's long calls whole.
        const ring::layout& of_first = d_fused_layouts[&first];
        const bool is_capped = state_of(*fused->writer->ours).requests[0].max_items > 0;
        if (d_growth[first.index] > 0 && !layout.read_elsewhere && !is_capped)
            layout.items =
                std::clamp(of_first.items * of_first.stored_item_bytes / layout.stored_item_bytes,
                           layout.items, max_ring_items);
    }
    d_fused_layouts[&first].stored_bytes = bytes;
    d_fused_layouts[&first].longest_stored_step = longest_step;
}

} // namespace gr::gpudsp
