#pragma once

#include <gnuradio/gpudsp/device.h>

namespace gr::gpudsp {

/// The bytes of buffer for one of `ports` ports of a block. `setting` is the block's own, or 0.
int64_t buffer_bytes(const device& on, bool crosses_bus, int ports, int64_t setting);

} // namespace gr::gpudsp
