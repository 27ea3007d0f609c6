#pragma once

// Questions about a flowgraph that has started.

#include <gnuradio/block.h>

#include <optional>
#include <set>

namespace gr::gpudsp {

/// The aliases of all blocks that streams join to `block`, and its own.
std::set<std::string> joined_to(const gr::block& block);

/// The items of `stream` that one branch may hold in unfinished frames, before a block joins it
/// to another stream.
double items_held_after(gr::buffer& stream);

/// A change of rate, as a fraction so that whole rates stay whole.
struct rate_change {
    double out = 1, in = 1;
};

/// By the rates that blocks declare, from the output of the block named `alias` to `block`. If
/// none upstream has that name, it is known only where nothing changes the rate.
std::optional<rate_change> rate_change_from(const std::string& alias, const gr::block& block);

} // namespace gr::gpudsp
