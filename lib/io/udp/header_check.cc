#include "io/udp/header_check.h"

#include "base/text.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace gr::gpudsp {
namespace {

// Enough to find a run in each of many streams, or among lost and swapped packets.
constexpr int64_t max_examined = 64;
// Packets in a row whose count goes up by one. The last bit of quiet noise can fake two.
constexpr int convincing_run = 3;

bool is_nonzero(char byte) { return byte != 0; }

/// A constant signal may happen to equal the datagram's size.
bool size_field_repeats(const char* datagram, int64_t bytes)
{
    return bytes >= 24 && std::memcmp(datagram + 8, datagram + 16, 8) == 0;
}

/// A wide FPGA image fills the header's line with zeros. This is the line that they show, or 0.
int padded_line_bytes(const char* datagram, int64_t bytes, const packet_header& packet)
{
    const bool has_time = packet.stamp.unit != udp_timestamp::fraction_unit::none;
    const char* const zeros = datagram + (has_time ? 16 : 8);
    const int64_t zeros_end = std::find_if(zeros, datagram + bytes, is_nonzero) - datagram;
    for (const int line_bytes : {16, 32, 64}) // the first sample may begin with zero bytes
        if (datagram + line_bytes > zeros && zeros_end >= line_bytes &&
            zeros_end < std::min<int64_t>(line_bytes + 4, bytes))
            return line_bytes;
    return 0;
}

} // namespace

bool header_check::is_done() const { return d_is_confirmed || d_examined >= max_examined; }

void header_check::examine(const char* datagram, int64_t bytes)
{
    if (d_examined++ == 0)
        d_first_bytes = bytes;
    d_sizes_vary = d_sizes_vary || bytes != d_first_bytes;
    check_chdr_width(datagram, bytes);
    for (candidate& each : d_candidates) {
        if (!counts_up(each, datagram, bytes))
            continue;
        if (each.header != d_protocol->header)
            refuse(each.header == udp_header::chdr && d_padded_run >= convincing_run
                       ? text("chdr", 8 * d_padded_line_bytes)
                       : each.name);
        d_is_confirmed = true;
        return;
    }
}

void header_check::require_some_header() const
{
    if (d_protocol->header != udp_header::none && !d_is_confirmed && !d_sizes_vary &&
        2 * d_with_right_length < d_examined)
        throw std::runtime_error(text("header is \"", d_protocol->header_name,
                                      "\", but the packets have no header of a known kind; for "
                                      "samples alone it must be \"none\""));
}

bool header_check::counts_up(candidate& tried, const char* datagram, int64_t bytes)
{
    split_datagram(tried.header, d_protocol->chdr_line_bytes, datagram, bytes, d_packets);
    if (tried.header == udp_header::sequence_size && d_protocol->header != tried.header &&
        size_field_repeats(datagram, bytes))
        d_packets.clear();
    if (tried.header != udp_header::sequence && !d_packets.empty())
        d_with_right_length++;
    if (tried.header == udp_header::sequence_size && !d_packets.empty())
        d_candidates.back().runs.clear(); // this counter is no sign of the plain header
    bool is_convincing = false;
    for (const packet_header& packet : d_packets) {
        if (packet.kind != packet_header::role::data)
            continue;
        run& stream = tried.runs[packet.stream.value_or(0)];
        const bool is_next = bit_field(packet.count - stream.last_count, 0, packet.count_bits) == 1;
        stream = {packet.count, is_next ? stream.length + 1 : 1};
        is_convincing = is_convincing || stream.length >= convincing_run;
    }
    return is_convincing;
}

void header_check::check_chdr_width(const char* datagram, int64_t bytes)
{
    split_datagram(udp_header::chdr, d_protocol->chdr_line_bytes, datagram, bytes, d_packets);
    if (d_packets.empty() || d_packets[0].kind != packet_header::role::data ||
        d_packets[0].is_big_endian)
        return;
    const int line_bytes = padded_line_bytes(datagram, bytes, d_packets[0]);
    d_padded_run = line_bytes == 0 ? 0 : line_bytes == d_padded_line_bytes ? d_padded_run + 1 : 1;
    d_padded_line_bytes = line_bytes;
    if (d_protocol->header == udp_header::chdr && d_padded_run >= convincing_run &&
        line_bytes > d_packets[0].payload_offset)
        refuse(text("chdr", 8 * line_bytes));
}

void header_check::refuse(const std::string& right_name) const
{
    throw std::runtime_error(text("header is \"", d_protocol->header_name,
                                  "\", but the packets show that it must be \"", right_name, '"'));
}

} // namespace gr::gpudsp
