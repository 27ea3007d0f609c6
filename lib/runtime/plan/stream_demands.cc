#include "runtime/plan/stream_demands.h"

#include "runtime/adapter/offers.h"
#include "runtime/gnuradio_internals.h"
#include "runtime/plan/rates.h"

namespace gr::gpudsp {
namespace {

using node = topology::node;
using stream = topology::stream;

constexpr int64_t max_branch_bytes = 64 << 20;

// An eighth of a second of the slowest audio, 8 kS/s.
constexpr int64_t min_final_items = 1024, min_final_bytes = 8 << 10;

bool is_built_in(const node& any) { return any.ours && state_of(*any.ours).is_built_in; }

/// The items that a block must see before it takes any.
int64_t step_of(const node& reader)
{
    if (reader.ours)
        return reader.ours->op().shape().step +
               int(leaves_an_item(reader.ours->op(), reader.outputs.size()));
    return int64_t(std::ceil(reader.any->output_multiple() / reader.rate().ratio())) +
           reader.any->history() - 1 + int(draws_the_second_item(*reader.any));
}

/// The items that a block may have taken, or be waiting on, without giving any.
double held_in(const node& any)
{
    if (!any.ours)
        return std::max(0.0, any.any->output_multiple() / any.rate().ratio() - 1);
    const op_shape& shape = any.ours->op().shape();
    return double(std::max(shape.step, shape.gradual ? 1 : shape.frame_in) - 1 + shape.lead_in +
                  shape.padding);
}

void find_shares(const topology& graph, std::vector<stream_demand>& demands)
{
    std::vector<rated_block> blocks;
    std::vector<size_t> places(graph.nodes().size());
    for (const node* each : graph.nodes()) {
        places[each->index] = blocks.size();
        blocks.push_back({each->inputs.empty() ? 1 : each->rate().ratio(), {}});
        for (const stream* input : each->inputs)
            blocks.back().writers.push_back(places[input->writer->index]);
    }
    const std::vector<double> rates = relative_rates(blocks);
    double widest = 0;
    for (const stream& each : graph.streams()) {
        const size_t writer = places[each.writer->index];
        demands[each.index].share =
            rates[writer] * blocks[writer].ratio * double(each.item_bytes());
        widest = std::max(widest, demands[each.index].share);
    }
    for (stream_demand& each : demands)
        each.share /= widest;
}

/// What a block and those after it ask of its inputs.
struct reader_demand {
    std::optional<double> held; ///< empty if no join follows
    double min_final_queue = INFINITY;
};

/// Fills in all of `demand` but the share, and returns what its readers ask together.
reader_demand sum_readers(const stream& read, const std::vector<reader_demand>& by_node,
                          stream_demand& demand)
{
    reader_demand all;
    for (const topology::reader& each : read.readers) {
        const node& reader = *each.by;
        demand.longest_step = std::max(demand.longest_step, step_of(reader));
        demand.has_foreign_reader |= !is_built_in(reader);
        demand.leaves_our_blocks |=
            !reader.ours || (!is_built_in(reader) && reader.outputs.empty());
        all.held = std::max(all.held, by_node[reader.index].held);
        all.min_final_queue = std::min(all.min_final_queue, by_node[reader.index].min_final_queue);
    }
    if (demand.has_foreign_reader)
        all.min_final_queue = std::min(
            all.min_final_queue,
            double(std::clamp<int64_t>(min_final_bytes / read.item_bytes(), 1, min_final_items)));
    demand.min_final_queue = all.min_final_queue;

    const auto ports = int64_t(read.writer->outputs.size());
    demand.leads_to_join = all.held.has_value();
    demand.is_fork = read.readers.size() > 1 || ports > 1;
    const int64_t affordable = max_branch_bytes / ports / read.item_bytes();
    if (demand.is_fork)
        demand.held_downstream = int64_t(std::min(all.held.value_or(0), double(affordable)));
    return all;
}

} // namespace

std::vector<stream_demand> demands_of(const topology& graph)
{
    std::vector<stream_demand> demands(graph.streams().size());
    find_shares(graph, demands);
    std::vector<reader_demand> by_node(graph.nodes().size());
    for (auto next = graph.nodes().rbegin(); next != graph.nodes().rend(); ++next) {
        const node& writer = **next;
        const double inputs_an_output = 1 / writer.rate().ratio();
        reader_demand& own = by_node[writer.index];
        if (writer.inputs.size() > 1)
            own.held = 0;
        for (const stream* output : writer.outputs) {
            const reader_demand later = sum_readers(*output, by_node, demands[output->index]);
            if (later.held)
                own.held = std::max(own.held.value_or(0),
                                    held_in(writer) + *later.held * inputs_an_output);
            if (writer.ours)
                own.min_final_queue =
                    std::min(own.min_final_queue, later.min_final_queue * inputs_an_output);
        }
    }
    return demands;
}

} // namespace gr::gpudsp
