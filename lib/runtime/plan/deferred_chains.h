#pragma once

#include "runtime/plan/fused_chains.h"

namespace gr::gpudsp {

/// A map and those that it has absorbed, whose work the FFT or filter after them can do as it
/// reads. Their streams then show the memory of the first one's input.
struct deferred_chain {
    std::vector<fused_chain::link> links; ///< from the first map's output to the reader's input
    int64_t sample_bytes;                 ///< before the maps

    const topology::node& first() const { return *links.front().stream->writer; }
    const topology::node& reader() const { return *links.back().stream->readers[0].by; }
};

/// The fused chains must have been fused.
std::optional<deferred_chain> deferred_chain_from(const topology::node& first);

/// Has the chain's reader do the work of its maps.
void defer(const deferred_chain& chain);

} // namespace gr::gpudsp
