#include "io/udp/chdr.h"

namespace gr::gpudsp {
namespace {

using role = packet_header::role;

constexpr int word_bytes = 8, max_line_bytes = 64;

/// Adds what both forms have alike. A datagram may be padded to a whole line.
std::optional<packet_header> completed(packet_header packet, const char* datagram, int64_t bytes,
                                       int64_t stated_bytes, bool has_time)
{
    packet.payload_bits = 8 * (stated_bytes - packet.payload_offset);
    if (packet.payload_bits < 0 || bytes < stated_bytes || bytes >= stated_bytes + max_line_bytes)
        return {};
    if (has_time)
        packet.stamp = {udp_timestamp::fraction_unit::ticks, 0,
                        read_unsigned(datagram + word_bytes, word_bytes, packet.is_big_endian)};
    return packet;
}

std::optional<packet_header> uhd3_header(const char* datagram, int64_t bytes)
{
    const uint64_t word = read_unsigned(datagram, word_bytes, true);
    const bool has_time = bit_field(word, 61);
    packet_header packet;
    packet.kind = bit_field(word, 62, 2) == 0 ? role::data : role::other;
    packet.is_big_endian = true;
    packet.count_bits = 12;
    packet.count = bit_field(word, 48, packet.count_bits);
    packet.stream = uint32_t(word);
    packet.payload_offset = has_time ? 2 * word_bytes : word_bytes;
    return completed(packet, datagram, bytes, int64_t(bit_field(word, 32, 16)), has_time);
}

std::optional<packet_header> uhd4_header(const char* datagram, int64_t bytes, int line_bytes)
{
    constexpr uint64_t data_type = 6, timed_data_type = 7;
    const uint64_t word = read_unsigned(datagram, word_bytes, false), type = bit_field(word, 53, 3);
    const bool has_time = type == timed_data_type;
    packet_header packet;
    packet.kind = type >= data_type ? role::data : role::other;
    packet.count_bits = 16;
    packet.count = bit_field(word, 32, packet.count_bits);
    packet.stream = uint32_t(bit_field(word, 58, 6) << 16 | bit_field(word, 0, 16));
    const int header_lines = has_time && line_bytes == word_bytes ? 2 : 1;
    packet.payload_offset = line_bytes * (header_lines + int64_t(bit_field(word, 48, 5)));
    return completed(packet, datagram, bytes, int64_t(bit_field(word, 16, 16)), has_time);
}

} // namespace

std::optional<packet_header> chdr_header(const char* datagram, int64_t bytes, int line_bytes)
{
    if (bytes < word_bytes)
        return {};
    // Both forms have their length in bytes 2 and 3, in opposite orders, so 0x0808 fits either.
    const auto uhd4 = uhd4_header(datagram, bytes, line_bytes);
    if (uhd4 && uhd4->kind == role::data)
        return uhd4;
    const auto uhd3 = uhd3_header(datagram, bytes);
    return uhd3 ? uhd3 : uhd4;
}

} // namespace gr::gpudsp
