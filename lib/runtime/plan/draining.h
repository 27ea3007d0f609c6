#pragma once

// stop() and lock() drop what waits in buffers, and ours hold far more than stock ones. So the
// excess flows out first.

#include "runtime/pacing/queue_limit.h"
#include "runtime/pacing/run_status.h"
#include "runtime/plan/topology.h"

namespace gr::gpudsp {

/// Lets the queues run down to what stock buffers would hold, for as long as they move. Then our
/// ops that hold items back give them up, and readers get `patience` to take those. The run must be
/// stopped next. `limits` has an entry for each stream, which may be null.
void drain(const topology& graph, const std::vector<std::shared_ptr<queue_limit>>& limits,
           const run_status& status, std::chrono::milliseconds patience);

/// Drains each run that the flowgraph is made of.
GPUDSP_API void drain(const top_block& flowgraph, std::chrono::milliseconds patience);

/// Until the items that are now on their way to a running block have reached it, but for those
/// that stock buffers could hold.
void wait_for_queues_before(const block& reader);
/// Lets the queues on the way to a running block run down to stock's sizes, for the rest of the
/// run.
void shorten_queues_before(const block& reader);

} // namespace gr::gpudsp
