#include "runtime/plan/deferred_chains.h"

#include "fusion/deferred_maps.h"
#include "runtime/adapter/block_state.h"

namespace gr::gpudsp {
namespace {

bool can_defer(op& any)
{
    const auto lock = any.hold();
    const auto* map = dynamic_cast<const absorbable*>(&any);
    return map && !map->is_absorbed && map->as_map() && dynamic_cast<const absorber*>(&any);
}

bool can_load_maps(op& any)
{
    const auto lock = any.hold();
    const auto* reader = dynamic_cast<const absorber*>(&any);
    return reader && reader->can_load_maps();
}

} // namespace

std::optional<deferred_chain> deferred_chain_from(const topology::node& first)
{
    if (!may_fuse(first) || !can_defer(first.ours->op()))
        return {};
    const op_shape& shape = first.ours->op().shape();
    const std::vector<op*>& absorbed = state_of(*first.ours).absorbed;
    deferred_chain chain{{}, shape.inputs[0].type.bytes()};
    sample_type type = shape.outputs[0].type;
    for (const topology::node* last = &first;;) {
        const topology::stream& stream = *last->outputs[0];
        if (stream.readers.size() > 1 || stream.item_bytes() % type.bytes() != 0 ||
            state_of(*last->ours).requests[0].min_items > 0)
            return {};
        chain.links.push_back({&stream, stream.item_bytes() / type.bytes()});
        last = stream.readers[0].by;
        if (!may_fuse(*last) || device_of(*last) != device_of(first))
            return {};
        op& reader = last->ours->op();
        if (std::count(absorbed.begin(), absorbed.end(), &reader))
            type = reader.shape().outputs[0].type;
        else if (!reader.shape().passes_through)
            return can_load_maps(reader) && reader.shape().inputs[0].type.name() == type.name()
                       ? std::optional(chain)
                       : std::nullopt;
    }
}

void defer(const deferred_chain& chain)
{
    block& first = *chain.first().ours;
    std::vector<op*> maps = state_of(first).absorbed;
    maps.insert(maps.begin(), &first.op());
    const auto shared = std::make_shared<deferred_maps>(int(chain.sample_bytes), maps_of(maps));
    for (block* each : {&first, chain.reader().ours})
        dynamic_cast<absorber&>(each->op()).deferred = shared;
}

} // namespace gr::gpudsp
