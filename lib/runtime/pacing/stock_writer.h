#pragma once

#include "runtime/pacing/queue_limit.h"

#include <gnuradio/block.h>

namespace gr::gpudsp {

/// The room that a stock block sees in a buffer that was enlarged for one of ours: never more than
/// in the buffer that it would have had.
class stock_writer {
public:
    /// `buffer_items` is the size that the buffer would have had.
    stock_writer(const gr::block& writer, gr::buffer& stream, std::shared_ptr<queue_limit> limit,
                 int64_t buffer_items);

    /// Needs the buffer's mutex.
    int64_t room();

private:
    const gr::block& d_writer;
    gr::buffer& d_stream;
    std::shared_ptr<queue_limit> d_limit;
    int64_t d_stock_call;
    // As they were at the last call of room().
    int64_t d_written = 0, d_room = 0;
};

} // namespace gr::gpudsp
