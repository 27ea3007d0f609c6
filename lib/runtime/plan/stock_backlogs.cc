#include "runtime/plan/stock_backlogs.h"

#include "runtime/adapter/block_state.h"
#include "runtime/plan/block_kinds.h"

namespace gr::gpudsp {
namespace {

using node = topology::node;
using stream = topology::stream;

constexpr double never = INFINITY;

/// Our sources count, except for a live one, whose samples cannot wait.
bool is_like_stock(const node& any)
{
    if (!any.ours)
        return !any.is_recorder();
    const block_state& state = state_of(*any.ours);
    return state.follows_stock() || (state.is_built_in && any.inputs.empty() && !is_live(*any.any));
}

double items_left_in(const node& any)
{
    const int64_t left = any.ours ? any.ours->op().items_left() : INT64_MAX;
    return left == INT64_MAX ? never : double(left);
}

/// What lies upstream of a block's outputs.
struct supply {
    bool is_like_stock = true;
    const node* source = nullptr; ///< null if there are several
    double length = never;        ///< as far as our blocks know it
    bool may_end_sooner = false;  ///< because of a stock source, or a gate
};

/// What a block and those after it allow on its inputs.
struct allowance {
    double horizon = never;
    double spare = 0; ///< the part of stock's buffers downstream that ours do not use
};

class backlog_planner {
public:
    backlog_planner(const topology& graph, const std::vector<int64_t>& stock_items,
                    const std::vector<fused_chain>& chains)
        : d_graph(graph), d_credits(stock_items.size()), d_supplies(graph.nodes().size()),
          d_allowances(graph.nodes().size())
    {
        for (size_t index = 0; index < stock_items.size(); index++)
            d_credits[index] = double(stock_items[index] - 1);
        // A setter of a chain's last block acts at its first, so the chain counts as one buffer.
        for (const fused_chain& chain : chains)
            for (size_t link = 0; link + 1 < chain.links.size(); link++)
                d_credits[chain.links[link].stream->index] = 0;
        for (const node* each : graph.nodes())
            d_supplies[each->index] = supply_of(*each);
    }

    std::vector<std::vector<std::optional<stock_backlog>>> plan()
    {
        std::vector<std::vector<std::optional<stock_backlog>>> backlogs(d_credits.size());
        for (auto next = d_graph.nodes().rbegin(); next != d_graph.nodes().rend(); ++next) {
            const node& writer = **next;
            std::vector<allowance> by_reader;
            for (const stream* output : writer.outputs)
                for (const topology::reader& each : output->readers) {
                    auto& backlog = backlogs[output->index].emplace_back();
                    if (!d_supplies[each.by->index].is_like_stock)
                        continue;
                    const allowance& later = d_allowances[each.by->index];
                    const double budget = d_credits[output->index] + later.spare;
                    const double items = part_for(*output, budget);
                    backlog = {int64_t(items),
                               std::min(later.horizon, length_beside(*output, *each.by))};
                    by_reader.push_back({backlog->horizon, budget - items});
                }
            d_allowances[writer.index] = allowance_of(writer, by_reader);
        }
        return backlogs;
    }

private:
    supply supply_of(const node& any) const
    {
        supply own{is_like_stock(any), &any, items_left_in(any)};
        own.may_end_sooner = any.ours ? any.ours->op().traits().counts_vary
                                      : any.inputs.empty() && !is_endless(*any.any);
        for (const stream* input : any.inputs) {
            const supply& earlier = d_supplies[input->writer->index];
            own.is_like_stock &= earlier.is_like_stock;
            own.source =
                own.source == &any || own.source == earlier.source ? earlier.source : nullptr;
            own.length = std::min(own.length, earlier.length * any.rate().ratio());
            own.may_end_sooner |= earlier.may_end_sooner;
        }
        return own;
    }

    /// A join ends with its shortest input, and a file on another goes on from there in a later
    /// run.
    double length_beside(const stream& read, const node& join) const
    {
        const supply& own = d_supplies[read.writer->index];
        double shortest = never;
        for (const stream* other : join.inputs)
            if (const supply& beside = d_supplies[other->writer->index];
                own.length < never && other != &read &&
                (!own.source || own.source != beside.source))
                shortest = std::min(shortest, beside.may_end_sooner ? 0 : beside.length);
        return shortest < own.length ? shortest : never;
    }

    /// The shortest queue sets the length of calls. So a stream leaves those before it as much of
    /// its `budget` as makes all equally long in time.
    double part_for(const stream& planned, double budget) const
    {
        constexpr int max_streams = 64; // beyond that, one more hardly changes the mean
        double part = budget, total = budget, items_for_one = 1;
        const node* writer = planned.writer;
        for (int count = 2; count <= max_streams && writer->ours && !writer->inputs.empty();
             count++) {
            items_for_one *= writer->rate().ratio();
            total += d_credits[writer->inputs[0]->index] * items_for_one;
            part = std::min(part, total / count);
            writer = writer->inputs[0]->writer;
        }
        const int64_t asked = planned.writer->ours
                                  ? state_of(*planned.writer->ours).requests[planned.port].min_items
                                  : 0;
        return std::clamp(double(asked), part, budget);
    }

    static allowance allowance_of(const node& any, const std::vector<allowance>& by_reader)
    {
        if (observes_its_input(*any.any))
            return {0, 0};
        allowance own{never, never};
        for (const allowance& each : by_reader)
            own.horizon = std::min(own.horizon, each.horizon);
        // A branch that nobody can observe takes nothing from one that somebody can.
        for (const allowance& each : by_reader)
            if (each.horizon < never || own.horizon == never)
                own.spare = std::min(own.spare, each.spare);
        const double ratio = any.rate().ratio();
        own.spare = any.ours && own.spare < never ? own.spare / ratio : 0;
        own.horizon = std::min(own.horizon, items_left_in(any)) / ratio;
        // A gate needs at least as much as it gives, but a multiplexer less of each input.
        const bool ratio_is_a_guess =
            any.ours ? any.ours->op().traits().counts_vary && any.inputs.size() > 1
                     : !any.any->fixed_rate();
        if (ratio_is_a_guess && own.horizon < never)
            own.horizon = 0;
        if (any.ours && any.ours->op().shape().skips_lead_in)
            own.horizon += double(any.ours->op().shape().lead_in);
        return own;
    }

    const topology& d_graph;
    std::vector<double> d_credits; ///< by stream: what its stock buffer adds to the budget
    std::vector<supply> d_supplies;
    std::vector<allowance> d_allowances;
};

} // namespace

std::vector<std::vector<std::optional<stock_backlog>>>
stock_backlogs(const topology& graph, const std::vector<int64_t>& stock_items,
               const std::vector<fused_chain>& chains)
{
    return backlog_planner(graph, stock_items, chains).plan();
}

} // namespace gr::gpudsp
