#pragma once

// The fields of CHDR, the header of a USRP's packets.

#include "io/udp/packet_header.h"

namespace gr::gpudsp {

/// In UHD 3's form or UHD 4's, whichever fits. Only UHD 4's has lines of more than 8 bytes.
std::optional<packet_header> chdr_header(const char* datagram, int64_t bytes, int line_bytes);

} // namespace gr::gpudsp
