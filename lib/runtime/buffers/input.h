#pragma once

#include "runtime/buffers/upload.h"
#include "runtime/pacing/queue_limit.h"

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

/// One input of a block, as its op sees it: a ring on the op's device, the upload of a buffer
/// elsewhere, or for an op on the CPU that buffer itself.
class input {
public:
    /// `through` is null unless the stream must be uploaded, and `gathers_in` unless it may wait.
    input(const op& reader, buffer_reader_sptr source, std::shared_ptr<upload> through,
          std::shared_ptr<queue_limit> gathers_in);

    void allocate();
    /// The most items for any call, and for the next one.
    int64_t largest_call() const;
    int64_t limit() const;
    /// Whether its writer has ended; items may still wait.
    bool has_ended() const;
    bool ends_after(int64_t items) const;
    /// The most items that can come in one piece, wherever the stream has got to.
    int64_t longest_step() const;

    /// Waits a moment if the stream comes in many small pieces. Returns the items available then.
    int gather(int available);

    /// The next `items` on the device.
    const void* begin(int64_t items, const void* on_host);
    void end(int64_t items, const event_ptr& read);
    /// Returns when the items may be consumed, after which the host's copy may be overwritten.
    void wait_for_upload();
    void stop();

private:
    int64_t position_after(int64_t items) const;

    const op& d_op;
    buffer_reader_sptr d_source;
    std::shared_ptr<upload> d_upload;
    std::shared_ptr<ring_storage> d_storage; // null if it is read in host memory
    event_ptr d_uploaded;
    std::shared_ptr<queue_limit> d_gathers_in;
    int64_t d_stored_item_bytes;
    std::chrono::steady_clock::time_point d_last_call;
};

} // namespace gr::gpudsp
