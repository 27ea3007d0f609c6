#include "runtime/plan/queue_planner.h"

#include "runtime/adapter/block_state.h"
#include "runtime/gnuradio_internals.h"
#include "runtime/pacing/stock_writer.h"
#include "runtime/plan/block_kinds.h"

#include <gnuradio/block_detail.h>

namespace gr::gpudsp {
namespace {

/// The stock null sink and file sink take any number of items alike, and a file is written at half
/// the rate in calls of stock size.
bool needs_a_window(const topology::reader& reader)
{
    const topology::node& by = *reader.by;
    const bool is_plain_sink = !by.ours && by.outputs.empty() && !observes_its_input(*by.any);
    return !by.ours && !by.is_recorder() && !takes_packets(*by.any) && !is_plain_sink;
}

bool only_passes_tags_on(const topology::node& any)
{
    return any.ours && state_of(*any.ours).is_built_in && !any.ours->op().traits().reads_tags &&
           !any.outputs.empty();
}

} // namespace

queue_planner::queue_planner(const topology& graph, const std::vector<stream_demand>& demands,
                             const std::vector<fused_chain>& chains)
    : d_graph(graph), d_demands(demands), d_sets(graph.nodes().size()), d_limits(demands.size())
{
    find_groups();
    find_longest_path();
    for (const stream& each : graph.streams())
        d_stock_items.push_back(stock_buffer_items(each));
    d_backlogs = stock_backlogs(graph, d_stock_items, chains);
}

void queue_planner::find_groups()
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

void queue_planner::find_longest_path()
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

bool queue_planner::is_last_queue(const stream& any) const
{
    return std::all_of(any.readers.begin(), any.readers.end(),
                       [&](const auto& each) { return d_queues_after[each.by->index] == 0; });
}

std::shared_ptr<queue_limit> queue_planner::limit_queue(const stream& limited,
                                                        const group& paced_with, int64_t capacity,
                                                        int64_t min_limit, int64_t initial,
                                                        std::shared_ptr<idle_clock> readers_clock)
{
    const stream_demand& demand = d_demands[limited.index];
    const double part = demand.leaves_our_blocks ? 1 : 1.0 / paced_with.longest_chain;
    queue_limit::settings settings{};
    settings.capacity = capacity;
    settings.min_limit = min_limit;
    settings.need = demand.longest_step + demand.held_downstream;
    settings.min_slack = int64_t(std::min(demand.min_final_queue * part, double(capacity)));
    settings.initial = initial;
    settings.fraction = queued_fraction(is_last_queue(limited), d_longest_path);
    if (demand.has_foreign_reader)
        settings.tag_margin =
            std::max(stock_buffer_items(limited.item_bytes()), 2 * demand.longest_step);
    settings.clock = paced_with.clock;
    settings.readers_clock = std::move(readers_clock);
    if (const node& reader = *limited.readers[0].by;
        limited.writer->ours && limited.readers.size() == 1 && only_passes_tags_on(reader))
        settings.courier = std::make_shared<tag_courier>();
    settings.stock_items = d_stock_items[limited.index];
    d_limits[limited.index] = std::make_shared<queue_limit>(*limited.buffer, settings);
    hold_readers_to_stock(limited);
    return d_limits[limited.index];
}

void queue_planner::hold_readers_to_stock(const stream& planned)
{
    const std::shared_ptr<queue_limit>& limit = d_limits[planned.index];
    for (size_t each = 0; each < planned.readers.size(); each++) {
        const auto& [reader, port] = planned.readers[each];
        if (needs_a_window(planned.readers[each]))
            limit_reader(*reader->any, port, limit->window());
        if (const auto& backlog = d_backlogs[planned.index][each])
            limit->add_backlog(reader->detail->input(port), backlog->items, backlog->horizon);
    }
}

void queue_planner::limit_stock_buffer(const stream& planned)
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
    const int64_t min_limit = d_demands[planned.index].leaves_our_blocks ? as_stock - 1 : asked;
    // This replaces the readers, so it comes before the backlogs, which refer to them.
    for (const topology::reader& each : planned.readers)
        if (each.by->ours)
            limit_writer(*each.by->any, each.port, nullptr);
    const auto gate = std::make_shared<stock_writer>(
        writer, buffer,
        limit_queue(planned, group_of(*first->by), buffer.bufsize() - 1, min_limit, as_stock),
        as_stock);
    limit_writer(*first->by->any, first->port, [gate] { return gate->room(); });
}

ring::pacing queue_planner::limit_ring(const stream& planned, const ring::layout& layout)
{
    const node& writer = *planned.writer;
    const block_state& state = state_of(*writer.ours);
    ring::pacing paced{};
    paced.clock = clock_of(writer);
    // Ahead of a join, a reader may be behind because it waits for another of our blocks.
    if (!layout.read_here && !d_demands[planned.index].leads_to_join)
        paced.readers_clock = std::make_shared<idle_clock>();
    const bool may_wait_for_room = state.may_decline() && writer.inputs.empty();
    paced.limit = limit_queue(
        planned, group_of(writer), layout.items, state.requests[planned.port].min_items,
        may_wait_for_room ? stock_buffer_items(planned.item_bytes()) : 0, paced.readers_clock);
    if (std::all_of(planned.readers.begin(), planned.readers.end(), [&](const auto& each) {
            return needs_a_window(each) || device_of(*each.by) == device_of(writer);
        }))
        paced.window = paced.limit->window();
    return paced;
}

} // namespace gr::gpudsp
