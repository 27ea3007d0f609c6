#pragma once

#include "io/udp/packet_header.h"
#include "io/udp/protocol.h"

namespace gr::gpudsp {

/// Lists a datagram's packets, or none if any part of it is malformed. It reads no payload.
void split_datagram(udp_header header, int chdr_line_bytes, const char* datagram, int64_t bytes,
                    std::vector<packet_header>& packets);

} // namespace gr::gpudsp
