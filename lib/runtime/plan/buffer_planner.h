#pragma once

#include "runtime/pacing/queue_limit.h"
#include "runtime/pacing/run_status.h"
#include "runtime/plan/topology.h"

namespace gr::gpudsp {

/// Lays out every ring and upload, limits the queues that our blocks write or read, and gives each
/// block its inputs and outputs. It allocates nothing: the blocks do that, side by side. Returns
/// the limits by stream index, with null for a stream that has none.
std::vector<std::shared_ptr<queue_limit>>
plan_buffers(const topology& graph, const std::shared_ptr<run_status>& status, bool follows_unlock);

} // namespace gr::gpudsp
