#pragma once

#include "runtime/buffers/ring_storage.h"

#include <gnuradio/buffer.h>

namespace gr::gpudsp {

/// A copy on one device of a stream in host memory, shared by all the blocks that read it there.
/// Whichever reader is furthest ahead uploads.
class upload {
public:
    /// `longest_step` is the most items that a reader needs in one piece.
    upload(buffer_sptr source, device& to, int64_t longest_step);

    const std::shared_ptr<ring_storage>& storage() const { return d_storage; }

    /// Only the first call does anything.
    void allocate();
    /// Brings bytes `begin` to `end` of the stream, which lie at `on_host`, to the device. Unless
    /// it returns null, the host's copy is in use until the event has passed.
    event_ptr bring(int64_t begin, int64_t end, const void* on_host);

private:
    buffer_sptr d_source;
    device& d_device;
    int64_t d_longest_step;
    std::shared_ptr<ring_storage> d_storage = std::make_shared<ring_storage>();
    memory d_pin;

    std::mutex d_mutex;
    int64_t d_uploaded = 0;
    std::unique_ptr<queue> d_queue; // last, so that it finishes before the memory goes
};

} // namespace gr::gpudsp
