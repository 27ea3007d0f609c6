#include "runtime/plan/fused_chains.h"

#include "fusion/fusion.h"
#include "runtime/adapter/block_state.h"
#include "runtime/plan/block_kinds.h"

#include <set>

namespace gr::gpudsp {
namespace {

using node = topology::node;

/// Compiling in start() would make a radio overflow, or a throttle race to catch up. Behind any
/// stock source the bus is the limit, so there is nothing to gain.
bool can_wait_for_compiler(const topology& graph)
{
    return std::none_of(graph.nodes().begin(), graph.nodes().end(), [](const node* each) {
        return is_live(*each->any) || (!each->ours && each->inputs.empty());
    });
}

/// Only the block just before a transpose or a demodulator can do its work.
bool can_take_on(const op& first, const op& reader, bool is_next, bool follows_unlock)
{
    const auto& writer = dynamic_cast<const absorber&>(first);
    const auto* step = dynamic_cast<const absorbable*>(&reader);
    if (step && step->is_transpose())
        return is_next && writer.can_transpose() &&
               reader.shape().inputs[0].dims == first.shape().outputs[0].dims;
    const std::optional<sample_map> map = step ? step->as_map() : std::nullopt;
    return map && (map->function != sample_map::demodulator ||
                   (is_next && writer.can_demodulate() && !follows_unlock));
}

fused_chain chain_from(const node& first, bool follows_unlock)
{
    fused_chain longest{}, next{};
    sample_type type = first.ours->op().shape().outputs[0].type;
    for (const node* last = &first; last->outputs[0]->item_bytes() % type.bytes() == 0;) {
        const topology::stream& stream = *last->outputs[0];
        next.links.push_back({&stream, stream.item_bytes() / type.bytes()});
        next.sample_bytes = type.bytes();
        if (next.absorbed.size() > longest.absorbed.size())
            longest = next;
        // Samples that wait in a buffer that the user asked for must still meet later setters.
        if (state_of(*last->ours).requests[0].min_items > 0)
            break;
        last = stream.readers[0].by;
        if (stream.readers.size() > 1 || !may_fuse(*last) ||
            next.absorbed.size() == absorber::max_absorbed)
            break;
        op& reader = last->ours->op();
        if (&reader.device() != &first.ours->op().device())
            break;
        // One that gathers items into frames would hold some back from a later setter.
        if (reader.shape().passes_through && reader.shape().frame_in == 1)
            continue;
        const auto lock = reader.hold();
        if (!can_take_on(first.ours->op(), reader, next.links.size() == 1, follows_unlock) ||
            reader.shape().inputs[0].type.name() != type.name())
            break;
        next.absorbed.push_back(&reader);
        type = reader.shape().outputs[0].type;
    }
    return longest;
}

/// Also tells it whether it may compile.
bool can_absorb(op& any, bool may_compile)
{
    const auto lock = any.hold();
    auto* first = dynamic_cast<absorber*>(&any);
    if (first)
        first->may_compile = may_compile;
    return first && first->can_absorb();
}

} // namespace

/// On the CPU, blocks that run side by side in its cache are faster than one that does it all.
bool may_fuse(const node& any)
{
    return any.ours && state_of(*any.ours).has_known_state() &&
           !any.ours->op().device().is_host() && any.outputs.size() == 1 &&
           !any.outputs[0]->readers.empty();
}

std::vector<fused_chain> find_fused_chains(const topology& graph, bool follows_unlock)
{
    const bool may_compile = can_wait_for_compiler(graph);
    std::vector<fused_chain> chains;
    std::set<const op*> taken;
    for (const node* each : graph.nodes()) {
        if (!may_fuse(*each) || taken.count(&each->ours->op()) ||
            !can_absorb(each->ours->op(), may_compile))
            continue;
        if (fused_chain found = chain_from(*each, follows_unlock); !found.absorbed.empty()) {
            taken.insert(found.absorbed.begin(), found.absorbed.end());
            chains.push_back(std::move(found));
        }
    }
    return chains;
}

void fuse(const fused_chain& chain)
{
    block& first = *chain.links[0].stream->writer->ours;
    for (op* each : chain.absorbed) {
        auto& step = dynamic_cast<absorbable&>(*each);
        step.is_absorbed = true;
        if (step.is_transpose())
            dynamic_cast<absorber&>(first.op()).transposes = true;
        else
            state_of(first).absorbed.push_back(each);
    }
}

map_chain maps_of(const std::vector<op*>& absorbed)
{
    map_chain chain;
    for (op* each : absorbed) {
        const auto lock = each->hold();
        chain.maps[chain.length++] = dynamic_cast<const absorbable&>(*each).as_map().value();
    }
    return chain;
}

void unfuse(op& any)
{
    if (auto* map = dynamic_cast<absorbable*>(&any))
        map->is_absorbed = false;
    if (auto* first = dynamic_cast<absorber*>(&any)) {
        first->absorbed = {};
        first->transposes = false;
        first->deferred.reset();
    }
}

} // namespace gr::gpudsp
