#pragma once

#include <gnuradio/gpudsp/device.h>

#include <array>

namespace gr::gpudsp {

struct byte_copy {
    void* to;
    const void* from;
    size_t bytes;
};

/// Copies that do not overlap. A GPU takes short ones in one launch, since each launch costs the
/// host and the stream more than its bytes do.
void copy_together(queue& on, const std::array<byte_copy, 3>& copies);

} // namespace gr::gpudsp
