#pragma once

// The fields of VITA 49 packets, and of the VITA 49.1 (VRL) frames that may hold them.

#include "io/udp/packet_header.h"

namespace gr::gpudsp {

/// Fills an empty list, unless any part of the datagram is malformed. Its words may be
/// little-endian, as libvrt writes them.
void split_vita49(const char* datagram, int64_t bytes, std::vector<packet_header>& packets);

struct vita49_context {
    std::optional<double> rate, frequency;
    /// What its payload format may mean, such as "ci16". Empty if it is not stated.
    std::vector<std::string> formats;
    /// That sender's samples are little-endian, behind big-endian headers.
    bool is_from_gr_difi = false;

    /// Empty if the payload lacks a field that it announces.
    static std::optional<vita49_context> of(const char* datagram, const packet_header& header);
};

} // namespace gr::gpudsp
