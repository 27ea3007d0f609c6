#include "io/udp/datagram.h"

#include "io/udp/chdr.h"
#include "io/udp/vita49.h"

namespace gr::gpudsp {
namespace {

/// The stock UDP Sink sends a struct as it lies in memory: a 64-bit counter, then perhaps the
/// datagram's size in 16 bits and six bytes of padding.
std::optional<packet_header> stock_header(udp_header header, const char* datagram, int64_t bytes)
{
    packet_header packet;
    packet.payload_offset = header == udp_header::none       ? 0
                            : header == udp_header::sequence ? 8
                                                             : 16;
    packet.payload_bits = 8 * (bytes - packet.payload_offset);
    if (packet.payload_bits < 0 || (header == udp_header::sequence_size &&
                                    int64_t(read_unsigned(datagram + 8, 2, false)) != bytes))
        return {};
    if (header != udp_header::none)
        packet.count = read_unsigned(datagram, 8, false);
    return packet;
}

} // namespace

void split_datagram(udp_header header, int chdr_line_bytes, const char* datagram, int64_t bytes,
                    std::vector<packet_header>& packets)
{
    packets.clear();
    if (header == udp_header::vita49)
        return split_vita49(datagram, bytes, packets);
    const auto packet = header == udp_header::chdr ? chdr_header(datagram, bytes, chdr_line_bytes)
                                                   : stock_header(header, datagram, bytes);
    if (packet)
        packets.push_back(*packet);
}

} // namespace gr::gpudsp
