#pragma once

#include "runtime/ring.h"

#include <gnuradio/gpudsp/op.h>

#include <array>

namespace gr::gpudsp {

/// Brings one input of a block to its op's device: in place from a ring there, else by upload.
class input {
public:
    input(const op& reader, buffer_reader_sptr source);

    /// The ring that is read in place, or null.
    ring* local_ring() const { return d_ring; }
    bool uploads() const { return !d_ring && !d_op.device().is_host(); }
    /// The most items for one call.
    int64_t limit() const;

    /// The next `items` on the device. The call before the last must have ended there.
    const void* begin(int64_t items, const void* on_host, queue& upload_queue);
    void end(int64_t items, const event_ptr& read);
    void stop();

private:
    const op& d_op;
    buffer_reader_sptr d_source;
    ring* d_ring;
    memory d_pin;
    std::array<memory, 2> d_staging;
};

} // namespace gr::gpudsp
