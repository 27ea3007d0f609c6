#pragma once

// Questions about a flowgraph that has started.

#include <gnuradio/block.h>

#include <set>

namespace gr::gpudsp {

/// The aliases of all blocks that streams join to `block`, and its own.
std::set<std::string> joined_to(const gr::block& block);

/// The items of `stream` that may wait in the unfinished frames of our blocks along one branch.
double items_held_after(gr::buffer& stream);

struct upstream_path {
    double rate_ratio; ///< the items that reach the block, for each one at the path's start
    bool found;
};

/// Follows first inputs from `block` to the block named `alias`, or else to a source.
upstream_path path_from(const std::string& alias, const gr::block& block);

} // namespace gr::gpudsp
