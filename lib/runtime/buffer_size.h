#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

/// The bytes of buffer for one of a block's `ports` ports. `setting` is the block's own, or 0.
int64_t input_buffer_bytes(const op& reader, int ports, int64_t setting);
int64_t output_buffer_bytes(const op& writer, bool crosses_bus, int ports, int64_t setting);

} // namespace gr::gpudsp
