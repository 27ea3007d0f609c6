#pragma once

#include <gnuradio/gpudsp/block.h>

namespace gr::gpudsp {

pmt::pmt_t dictionary_of(const op_fields& fields);

/// Publishes what the op has sent. It must be held.
void send_messages(block& owner);

/// Whether a reader that still runs has more than `allowed` messages of the op left to handle.
bool has_unread_messages(block& owner, size_t allowed);

} // namespace gr::gpudsp
