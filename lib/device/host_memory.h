#pragma once

#include <gnuradio/gpudsp/device.h>

namespace gr::gpudsp {

size_t page_bytes();

/// Page-aligned host memory.
memory allocate_host(size_t bytes);

/// Zeroed host memory, mapped twice in a row. `bytes` is a multiple of page_bytes().
memory allocate_host_ring(size_t bytes);

/// `host`, page-locked for `owner` while it lives, if the system allows.
memory pinned(device& owner, const memory& host, size_t bytes, bool* is_pinned = nullptr);

} // namespace gr::gpudsp
