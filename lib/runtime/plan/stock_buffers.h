#pragma once

// The sizes that GNU Radio would give buffers if all blocks were stock.

#include "runtime/plan/topology.h"

namespace gr::gpudsp {

/// Of a buffer when nothing asks for more: 64 KiB, unless the buffer_size setting says otherwise.
int64_t stock_buffer_bytes();
int64_t stock_buffer_items(int64_t item_bytes);

/// What the user asked of an output's buffer, in items; 0 or less for nothing.
struct buffer_request {
    int64_t min_items = 0, max_items = 0;
};

/// Of the buffer between these stock blocks.
GPUDSP_API int64_t stock_buffer_items(const gr::block& writer, int port, buffer_request asked,
                                      const std::vector<block_sptr>& readers);
/// A start overwrites a stock block's maximum with the size that it was enlarged to. Call this just
/// before, so that our blocks know what the user asked of their writers.
GPUDSP_API void note_buffer_maxima(const top_block& flowgraph);
/// Of a running flowgraph's buffer. A call may read all but one of them, and fill half.
int64_t stock_buffer_items(const topology::stream& any);

} // namespace gr::gpudsp
