#pragma once

#include "io/udp/packet.h"

namespace gr::gpudsp {

/// What a header of any kind says of its packet.
struct packet_header {
    enum class role : uint8_t { data, context, other };

    role kind = role::data;
    int64_t payload_offset = 0; ///< in the datagram
    int64_t payload_bits = 0;
    uint64_t count = 0;
    int count_bits = 64;
    bool is_big_endian = false;
    bool has_native_samples = false; ///< they are little-endian, whatever the header is
    std::optional<uint32_t> stream;
    uint32_t organisation = 0; ///< the OUI of a VITA 49 class
    udp_timestamp stamp;
};

inline uint64_t bit_field(uint64_t word, int lowest_bit, int bits = 1)
{
    return word >> lowest_bit & ~uint64_t(0) >> (64 - bits);
}

inline uint64_t read_unsigned(const char* data, int bytes, bool is_big_endian)
{
    uint64_t value = 0;
    for (int i = 0; i < bytes; i++)
        value |= uint64_t(uint8_t(data[i])) << 8 * (is_big_endian ? bytes - 1 - i : i);
    return value;
}

} // namespace gr::gpudsp
