#include "runtime/plan/buffer_planner.h"

#include "fusion/fusion.h"
#include "runtime/adapter/block_state.h"
#include "runtime/buffers/buffer_size.h"
#include "runtime/gnuradio_internals.h"
#include "runtime/pacing/stock_writer.h"
#include "runtime/plan/fused_chains.h"
#include "runtime/plan/observers.h"
#include "runtime/plan/stock_backlogs.h"
#include "runtime/plan/stream_demands.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_reader.h>

#include <boost/container_hash/hash.hpp>
#include <boost/pending/disjoint_sets.hpp>

namespace gr::gpudsp {
namespace {

using node = topology::node;
using stream = topology::stream;

/// Of what was taken recently, the last queue may hold this much, and all that lead to it as much
/// again between them. A burst that fills the buffers downstream then grows by a bounded factor on
/// its way up, however long the chain and however often it passes through stock blocks.
constexpr double queued_fraction = 0.5;

/// Up to this many outputs, a copy each is cheaper than a kernel's writes across the bus.
constexpr size_t max_mirrored_ports = 8;

/// With more rings, the scheduler sets the pace, and further memory gains nothing.
constexpr int64_t few_rings = 64;

const device* device_of(const node& any) { return any.ours ? &any.ours->op().device() : nullptr; }

/// Whether a reader's forecast, which is not known yet, may ask for the whole buffer in one piece.
bool may_be_read_whole(const stream& read)
{
    return std::any_of(read.readers.begin(), read.readers.end(), [](const auto& each) {
        return each.by->ours && state_of(*each.by->ours).reporter &&
               !state_of(*each.by->ours).is_built_in;
    });
}

/// The stock null sink and file sink take any number of items alike, and a file is written at half
/// the rate in calls of stock size.
bool needs_a_window(const topology::reader& reader)
{
    const node& by = *reader.by;
    const bool is_plain_sink = !by.ours && by.outputs.empty() && !observes_its_input(*by.any);
    return !by.ours && !by.is_recorder() && !takes_packets(*by.any) && !is_plain_sink;
}

/// Our blocks that touch, or read the same stream, and so share a pace.
struct group {
    std::shared_ptr<idle_clock> clock = std::make_shared<idle_clock>();
    int longest_chain = 1; ///< of blocks
};

class buffer_planner {
public:
    buffer_planner(const topology& graph, std::shared_ptr<run_status> status)
        : d_graph(graph), d_status(std::move(status)), d_demands(demands_of(graph)),
          d_sets(graph.nodes().size()), d_limits(d_demands.size()), d_growth(d_demands.size())
    {
        find_groups();
        find_longest_path();
        for (const stream& each : graph.streams()) {
            d_rings += each.writer->ours != nullptr;
            d_stock_items.push_back(stock_buffer_items(each));
        }
    }

    std::vector<std::shared_ptr<queue_limit>> plan()
    {
        const std::vector<fused_chain> chains = find_fused_chains(d_graph);
        share_spare_memory(chains);
        const auto backlogs = stock_backlogs(d_graph, d_stock_items, chains);
        for (const fused_chain& chain : chains)
            fuse(chain);
        std::vector<size_t> wiring(d_graph.nodes().size());
        for (const node* each : d_graph.nodes()) {
            wiring[each->index] = size_t(each->any->unique_id());
            for (const stream* input : each->inputs)
                boost::hash_combine(wiring[each->index],
                                    wiring[input->writer->index] + input->port);
            if (each->ours)
                prepare_block(*each, wiring[each->index]);
            for (const stream* output : each->outputs) {
                forget_interrupted_calls(*output->buffer);
                each->ours ? plan_ring(*output) : plan_stock_buffer(*output);
                hold_readers_to_stock(*output, backlogs[output->index]);
            }
        }
        return d_limits;
    }

private:
    group& group_of(const node& ours) { return d_groups[d_sets.find_set(ours.index)]; }

    void find_groups()
    {
        for (const stream& each : d_graph.streams()) {
            const node* first = each.writer->ours ? each.writer : nullptr;
            for (const topology::reader& reader : each.readers)
                if (reader.by->ours)
                    d_sets.union_set((first = first ? first : reader.by)->index, reader.by->index);
        }
        std::vector<int> chain(d_graph.nodes().size());
        for (const node* each : d_graph.nodes()) {
            if (!each->ours)
                continue;
            int& own = chain[each->index] = 1;
            for (const stream* input : each->inputs)
                own = std::max(own, chain[input->writer->index] + 1);
            group_of(*each).longest_chain = std::max(group_of(*each).longest_chain, own);
        }
    }

    void find_longest_path()
    {
        d_queues_after.resize(d_graph.nodes().size());
        for (auto next = d_graph.nodes().rbegin(); next != d_graph.nodes().rend(); ++next) {
            int& own = d_queues_after[(*next)->index];
            for (const stream* output : (*next)->outputs)
                for (const topology::reader& each : output->readers)
                    own = std::max(own, d_queues_after[each.by->index] +
                                            int((*next)->ours || each.by->ours));
            d_longest_path = std::max(d_longest_path, own);
        }
    }

    /// Longer calls only help a block that launches kernels, which one that is absorbed does not.
    void share_spare_memory(const std::vector<fused_chain>& chains)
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
                const double rings = full_rings_in(d_demands[each->index].share) /
                                     double(each->writer->outputs.size());
                full += rings;
                growing += is_absorbed[each->index] ? 0 : rings;
            }
            const int64_t growth = ring_growth(*on, full, growing);
            for (const stream* each : streams)
                d_growth[each->index] = is_absorbed[each->index] ? 0 : growth;
        }
    }

    bool is_last_queue(const stream& any) const
    {
        return std::all_of(any.readers.begin(), any.readers.end(),
                           [&](const auto& each) { return d_queues_after[each.by->index] == 0; });
    }

    /// The last three are as in queue_limit::settings.
    std::shared_ptr<queue_limit> limit_queue(const stream& limited, const group& paced_with,
                                             int64_t capacity, int64_t promised, int64_t initial,
                                             std::shared_ptr<idle_clock> readers_clock = nullptr)
    {
        const stream_demand& demand = d_demands[limited.index];
        const double part = demand.is_exit ? 1 : 1.0 / paced_with.longest_chain;
        queue_limit::settings settings{};
        settings.capacity = capacity;
        settings.promised = promised;
        settings.need = demand.longest_step + demand.held_downstream;
        settings.slowest = int64_t(std::min(demand.slowest_exit_queue * part, double(capacity)));
        settings.initial = initial;
        settings.fraction = queued_fraction / (is_last_queue(limited) ? 1 : d_longest_path);
        if (demand.has_foreign_reader)
            settings.tag_margin =
                std::max(stock_buffer_items(limited.item_bytes()), 2 * demand.longest_step);
        settings.clock = paced_with.clock;
        settings.readers_clock = std::move(readers_clock);
        settings.stock_items = d_stock_items[limited.index];
        return d_limits[limited.index] = std::make_shared<queue_limit>(*limited.buffer, settings);
    }

    void hold_readers_to_stock(const stream& planned,
                               const std::vector<std::optional<stock_backlog>>& backlogs)
    {
        const std::shared_ptr<queue_limit>& limit = d_limits[planned.index];
        for (size_t each = 0; limit && each < planned.readers.size(); each++) {
            const auto& [reader, port] = planned.readers[each];
            if (needs_a_window(planned.readers[each]))
                limit_reader(*reader->any, port, limit->window());
            if (const auto& backlog = backlogs[each])
                limit->add_backlog(reader->detail->input(port), backlog->items, backlog->horizon);
        }
    }

    void plan_stock_buffer(const stream& planned)
    {
        const auto first = std::find_if(planned.readers.begin(), planned.readers.end(),
                                        [](const auto& reader) { return reader.by->ours; });
        gr::buffer& buffer = *planned.buffer;
        if (first == planned.readers.end() ||
            buffer.get_mapping_type() != buffer_mapping_type::double_mapped)
            return;
        gr::block& writer = *planned.writer->any;
        const int64_t asked = writer.min_output_buffer(planned.port);
        const int64_t as_stock = d_stock_items[planned.index];
        // Between stock blocks, nothing may get tighter than it would be without ours.
        const int64_t promised = d_demands[planned.index].is_exit ? as_stock - 1 : asked;
        const auto gate = std::make_shared<stock_writer>(
            writer, buffer,
            limit_queue(planned, group_of(*first->by), buffer.bufsize() - 1, promised, as_stock),
            as_stock);
        for (const topology::reader& each : planned.readers)
            if (each.by->ours)
                limit_writer(*each.by->any, each.port, nullptr);
        limit_writer(*first->by->any, first->port, [gate] { return gate->room(); });
    }

    int64_t ring_items(const stream& planned, const ring::layout& layout,
                       decltype(ring_bytes)* bytes_for = ring_bytes) const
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
        return std::min(std::max({chosen, request.min_items, 2 * layout.longest_step}),
                        max_ring_items);
    }

    /// The input whose memory `planned` can show, or null.
    ring* alias_for(const stream& planned, const ring::layout& layout) const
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

    /// For a ring with memory of its own.
    ring::layout usual_layout(const stream& planned) const
    {
        const node& writer = *planned.writer;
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
            (may_be_read_whole(planned) ? layout.items : layout.longest_step) *
            planned.item_bytes();
        return layout;
    }

    /// The first ring gets the room of all, so that the chain holds as much as it would unfused.
    /// Among many rings, the later ones add only the room that they need.
    void fuse(const fused_chain& chain)
    {
        const stream& first = *chain.links[0].stream;
        int64_t bytes = 0, longest_step = 0;
        for (const auto& [fused, samples_in_item] : chain.links) {
            ring::layout& layout = d_fused_layouts[fused] = usual_layout(*fused);
            layout.stored_item_bytes = samples_in_item * chain.sample_bytes;
            layout.alias_of = fused == &first ? nullptr : &dynamic_cast<ring&>(*first.buffer);
            const bool adds_least = layout.alias_of && d_rings > few_rings;
            bytes += (adds_least ? ring_items(*fused, layout, least_ring_bytes) : layout.items) *
                     layout.stored_item_bytes;
            longest_step = std::max(longest_step, layout.longest_step * layout.stored_item_bytes);
            // It costs no memory to pass on the first block's long calls whole.
            const ring::layout& of_first = d_fused_layouts[&first];
            const bool is_capped = state_of(*fused->writer->ours).requests[0].max_items > 0;
            if (d_growth[first.index] > 0 && !layout.read_elsewhere && !is_capped)
                layout.items = std::clamp(of_first.items * of_first.stored_item_bytes /
                                              layout.stored_item_bytes,
                                          layout.items, max_ring_items);
        }
        d_fused_layouts[&first].stored_bytes = bytes;
        d_fused_layouts[&first].longest_stored_step = longest_step;
        state_of(*first.writer->ours).absorbed = chain.absorbed;
        for (op* each : chain.absorbed)
            dynamic_cast<absorbable&>(*each).is_absorbed = true;
    }

    void plan_ring(const stream& planned)
    {
        const node& writer = *planned.writer;
        block_state& state = state_of(*writer.ours);
        auto& planned_ring = dynamic_cast<ring&>(*planned.buffer);
        const auto fused = d_fused_layouts.find(&planned);
        ring::layout layout =
            fused == d_fused_layouts.end() ? usual_layout(planned) : fused->second;
        if (planned.readers.empty()) // it gets no memory
            return planned_ring.plan(layout);
        if (ring* shown = fused == d_fused_layouts.end() ? alias_for(planned, layout) : nullptr) {
            layout.alias_of = shown;
            layout.stored_bytes = shown->storage_bytes();
        }
        // A user's source may count on the room that it would find in a stock buffer.
        const bool is_users_source = !state.is_built_in && writer.inputs.empty();
        // Ahead of a join, a reader may be behind because it waits for another of our blocks.
        if (!layout.read_here && !d_demands[planned.index].leads_to_join)
            layout.readers_clock = std::make_shared<idle_clock>();
        layout.limit = limit_queue(
            planned, group_of(writer), layout.items, state.requests[planned.port].min_items,
            is_users_source ? stock_buffer_items(planned.item_bytes()) : 0, layout.readers_clock);
        if (std::all_of(planned.readers.begin(), planned.readers.end(), [&](const auto& each) {
                return needs_a_window(each) || device_of(*each.by) == device_of(writer);
            }))
            layout.window = layout.limit->window();
        layout.clock = state.clock;
        layout.status = d_status;
        planned_ring.plan(layout);
        state.outputs.push_back(&planned_ring);
    }

    /// Null if `reader` needs none.
    std::shared_ptr<upload> upload_for(const stream& read, const node& reader)
    {
        device& to = reader.ours->op().device();
        if (to.is_host() || device_of(*read.writer) == &to)
            return nullptr;
        std::shared_ptr<upload>& shared = d_uploads[{&read, &to}];
        if (!shared)
            shared = std::make_shared<upload>(read.buffer, to,
                                              may_be_read_whole(read)
                                                  ? read.buffer->bufsize()
                                                  : d_demands[read.index].longest_step);
        return shared;
    }

    void prepare_block(const node& ours, size_t wiring)
    {
        block_state& state = state_of(*ours.ours);
        state.clock = group_of(ours).clock;
        if (state.labels.wiring != wiring)
            state.labels = {{}, {}, wiring};
        for (const stream* read : ours.inputs) {
            const auto through = upload_for(*read, ours);
            // Ahead of a join, the writer may be waiting for these very samples to come round.
            const bool gathers =
                through && !read->writer->ours && !d_demands[read->index].leads_to_join;
            state.inputs.emplace_back(ours.ours->op(), ours.detail->input(state.inputs.size()),
                                      through, gathers ? d_limits[read->index] : nullptr);
        }
    }

    const topology& d_graph;
    std::shared_ptr<run_status> d_status;
    std::vector<stream_demand> d_demands;
    boost::disjoint_sets_with_storage<> d_sets;
    std::map<size_t, group> d_groups;
    std::map<std::pair<const stream*, const device*>, std::shared_ptr<upload>> d_uploads;
    std::map<const stream*, ring::layout> d_fused_layouts;
    std::vector<std::shared_ptr<queue_limit>> d_limits;
    std::vector<int64_t> d_growth, d_stock_items; ///< by stream
    std::vector<int> d_queues_after; ///< by node: the most limited queues on a path from it
    int d_longest_path = 1;
    int64_t d_rings = 0;
};

} // namespace

std::vector<std::shared_ptr<queue_limit>> plan_buffers(const topology& graph,
                                                       const std::shared_ptr<run_status>& status)
{
    return buffer_planner(graph, status).plan();
}

} // namespace gr::gpudsp
