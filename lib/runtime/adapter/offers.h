#pragma once

// How much of its inputs a block offers to its op, and when that is the last offer.

#include "runtime/adapter/block_state.h"

namespace gr::gpudsp {

/// The scheduler ends a sink as soon as its input has ended and is empty. So one that drains leaves
/// an item unread until then.
inline bool leaves_an_item(const op& any, size_t outputs)
{
    return outputs == 0 && any.traits().drains;
}

/// For forecast(), where the op's counts vary.
gr_vector_int items_required(block& owner);

/// The counts of an offer, or nothing if an input has less than the op needs. The op must be held.
std::optional<op_offer> offer_from(block& owner, const gr_vector_int& available, int64_t room);

} // namespace gr::gpudsp
