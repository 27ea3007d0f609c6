#pragma once

#include "runtime/plan/topology.h"

namespace gr::gpudsp {

/// What a stream's place in the flowgraph asks of its buffer. Counts are in its items.
struct stream_demand {
    /// Of the bytes a second in the widest stream.
    double share = 1;
    /// The most that a reader must see before it takes any.
    int64_t longest_step = 1;
    /// Where branches meet again, all that one holds in unfinished frames waits here for the other.
    int64_t held_downstream = 0;
    bool is_fork = false, leads_to_join = false;
    /// Whether a reader is not our own code.
    bool has_foreign_reader = false;
    /// Whether it leaves our blocks, for one that may set the pace.
    bool leaves_our_blocks = false;
    /// What may always queue where the stream leaves our blocks, however slow its reader; infinite
    /// if it never does.
    double min_final_queue = INFINITY;
};

/// By stream index.
std::vector<stream_demand> demands_of(const topology& graph);

} // namespace gr::gpudsp
