#pragma once

// How much may wait for each reader, so that a program of stock blocks and twins meets no longer
// queues than GNU Radio's own. docs/design.md has the rules.

#include "runtime/plan/fused_chains.h"
#include "runtime/plan/topology.h"

#include <optional>

namespace gr::gpudsp {

/// For one reader of a stream, in the stream's items.
struct stock_backlog {
    /// This reader's part of what the stock buffers from here to the end would hold.
    int64_t items;
    /// Until the stream has had this many items, nobody could tell if more waited.
    double horizon;
};

/// By stream index, and then as the stream lists its readers. Empty where the writer or the reader
/// is, or follows, a block that stock GNU Radio does not have. `stock_items` is by stream index.
std::vector<std::vector<std::optional<stock_backlog>>>
stock_backlogs(const topology& graph, const std::vector<int64_t>& stock_items,
               const std::vector<fused_chain>& chains);

} // namespace gr::gpudsp
