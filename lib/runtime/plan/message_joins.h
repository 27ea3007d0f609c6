#pragma once

#include "runtime/plan/topology.h"

namespace gr::gpudsp {

/// GNU Radio ends a block of messages alone when the first of its senders ends. A branch that we
/// made faster would so cut off the messages of its slower neighbours. This makes each such block
/// wait for the senders whose streams have ended too. Call it while no block runs.
void let_joins_await_their_senders(const topology& graph);

} // namespace gr::gpudsp
