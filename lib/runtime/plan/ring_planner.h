#pragma once

#include "runtime/buffers/buffer_size.h"
#include "runtime/buffers/ring.h"
#include "runtime/plan/deferred_chains.h"
#include "runtime/plan/stream_demands.h"

namespace gr::gpudsp {

/// Whether a reader's forecast, which is not known yet, may ask for the whole buffer in one piece.
bool may_be_read_whole(const topology::stream& read);

/// Sizes the rings of a run, and lets them share memory.
class ring_planner {
public:
    ring_planner(const topology& graph, const std::vector<stream_demand>& demands,
                 const std::vector<fused_chain>& chains);

    /// The rings upstream must have been planned.
    ring::layout layout_for(const topology::stream& planned) const;
    /// Likewise. Returns false if the memory before the chain cannot stand for that of its streams.
    bool lay_out(const deferred_chain& chain);

private:
    using stream = topology::stream;

    void share_spare_memory(const std::vector<fused_chain>& chains);
    int64_t ring_items(const stream& planned, const ring::layout& layout,
                       decltype(ring_bytes)* bytes_for = ring_bytes) const;
    ring* alias_for(const stream& planned, const ring::layout& layout) const;
    ring::layout usual_layout(const stream& planned) const;
    void lay_out(const fused_chain& chain);

    const topology& d_graph;
    const std::vector<stream_demand>& d_demands;
    std::map<const stream*, ring::layout> d_fused_layouts;
    std::vector<int64_t> d_growth; ///< by stream
    int64_t d_rings = 0;
};

} // namespace gr::gpudsp
