#include "io/udp/vita49.h"

#include "base/text.h"

#include <algorithm>
#include <array>

namespace gr::gpudsp {
namespace {

using role = packet_header::role;

constexpr uint64_t gps_epoch = 315964800 - 18; // less the leap seconds since
constexpr uint64_t frame_marker = 0x56524c50;  // "VRLP"
constexpr uint32_t difi_oui = 0x6a621e, gr_difi_short_context_oui = 0x7c386c,
                   vrt_iq_tools_oui = 0xff5454;
constexpr int frame_header_bytes = 8, frame_trailer_bytes = 4;

/// Reads the 32-bit words of a stretch of a datagram, and zeros past its end.
class word_reader {
public:
    word_reader(const char* datagram, int64_t begin, int64_t end, bool is_big_endian)
        : d_datagram(datagram), d_offset(begin), d_end(end), d_is_big_endian(is_big_endian)
    {
    }

    /// In either byte order, the higher word comes first.
    uint64_t take(int words)
    {
        uint64_t value = 0;
        for (int i = 0; i < words; i++, d_offset += 4) {
            value <<= 32;
            if (d_offset + 4 <= d_end)
                value |= read_unsigned(d_datagram + d_offset, 4, d_is_big_endian);
        }
        return value;
    }
    int64_t offset() const { return d_offset; }
    bool has_overrun() const { return d_offset > d_end; }

private:
    const char* d_datagram;
    int64_t d_offset, d_end;
    bool d_is_big_endian;
};

int field(uint64_t word, int lowest_bit, int bits = 1)
{
    return int(bit_field(word, lowest_bit, bits));
}

/// Adds the packet at `begin`, and returns its end. Empty for a malformed one.
std::optional<int64_t> add_packet(const char* datagram, int64_t begin, int64_t max_end,
                                  bool is_big_endian, std::vector<packet_header>& packets)
{
    word_reader words(datagram, begin, max_end, is_big_endian);
    const uint64_t first = words.take(1);
    const int type = field(first, 28, 4), epoch = field(first, 22, 2);
    const int64_t end = begin + 4 * field(first, 0, 16);
    packet_header packet;
    packet.kind = type <= 1 ? role::data : type == 4 ? role::context : role::other;
    packet.is_big_endian = is_big_endian;
    packet.count_bits = 4;
    packet.count = field(first, 16, packet.count_bits);
    if (type != 0 && type != 2)
        packet.stream = uint32_t(words.take(1));
    const uint64_t class_id = words.take(2 * field(first, 27));
    packet.organisation = field(class_id, 32, 24);
    packet.has_native_samples = packet.organisation == vrt_iq_tools_oui;
    if (epoch != 0)
        packet.stamp.seconds = words.take(1) + (epoch == 2 ? gps_epoch : 0);
    packet.stamp.unit = udp_timestamp::fraction_unit(field(first, 20, 2));
    if (packet.stamp.unit != udp_timestamp::fraction_unit::none)
        packet.stamp.fraction = words.take(2);
    packet.payload_offset = words.offset();
    packet.payload_bits = 8 * (end - packet.payload_offset);
    if (packet.kind == role::data) // less the pad bits and the trailer
        packet.payload_bits -= field(class_id, 59, 5) + 32 * field(first, 26);
    if (type > 7 || end > max_end || packet.payload_bits < 0)
        return {};
    packets.push_back(packet);
    return end;
}

/// Whether packets fill the stretch exactly.
bool add_packets(const char* datagram, int64_t begin, int64_t end, bool is_big_endian,
                 std::vector<packet_header>& packets)
{
    std::optional<int64_t> next = begin;
    while (next && *next < end)
        next = add_packet(datagram, *next, end, is_big_endian, packets);
    return next.has_value();
}

/// Whether frames fill the datagram exactly. A frame ends with "VEND" or a CRC, which would only
/// repeat UDP's checksum.
bool add_frames(const char* datagram, int64_t bytes, bool is_big_endian,
                std::vector<packet_header>& packets)
{
    for (int64_t begin = 0, end = 0; begin < bytes; begin = end) {
        const uint64_t header = word_reader(datagram, begin, bytes, is_big_endian).take(2);
        end = begin + 4 * field(header, 0, 20);
        const int64_t first = begin + frame_header_bytes, last = end - frame_trailer_bytes;
        if (header >> 32 != frame_marker || end > bytes || last < first ||
            !add_packets(datagram, first, last, is_big_endian, packets))
            return false;
    }
    return true;
}

double hertz(uint64_t fixed_point) { return double(int64_t(fixed_point)) / (1 << 20); }

bool never_pads_items(uint32_t organisation)
{
    return organisation == difi_oui || organisation == gr_difi_short_context_oui ||
           organisation == vrt_iq_tools_oui;
}

/// In the standard, an item narrower than its field lies at the field's top, so the field is what
/// counts. But gr-difi and vrt-iq-tools state a field that holds I and Q together.
std::vector<std::string> formats_named(uint64_t word, uint32_t organisation)
{
    const int domain = field(word, 29, 2), coding = field(word, 24, 5);
    const int item_bits = field(word, 0, 6) + 1;
    const int bits = std::max(field(word, 6, 6) + 1, item_bits);
    const char* kind = coding == 0                    ? "i"
                       : coding == 16                 ? "u"
                       : coding == 14 || coding == 15 ? "f"
                                                      : nullptr;
    const bool is_padded = !field(word, 31) && 32 % bits != 0 && bits != 64;
    const bool is_repeated_or_tagged = field(word, 16, 8) != 0;
    if (!kind || domain > 1 || is_padded || is_repeated_or_tagged)
        return {text("of payload format 0x", std::hex, word)};
    const std::string by_field = text(domain ? "c" : "r", kind, bits);
    if (domain == 0 || bits != 2 * item_bits)
        return {by_field};
    const std::string by_item = text("c", kind, item_bits);
    if (never_pads_items(organisation))
        return {by_item};
    return {by_item, by_field};
}

} // namespace

void split_vita49(const char* datagram, int64_t bytes, std::vector<packet_header>& packets)
{
    for (const bool is_big_endian : {true, false}) {
        const bool is_framed =
            word_reader(datagram, 0, bytes, is_big_endian).take(1) == frame_marker;
        if (is_framed ? add_frames(datagram, bytes, is_big_endian, packets)
                      : add_packets(datagram, 0, bytes, is_big_endian, packets))
            return;
        packets.clear();
    }
}

std::optional<vita49_context> vita49_context::of(const char* datagram, const packet_header& header)
{
    enum bit : uint8_t {
        attributes = 7,
        payload_format = 15,
        sample_rate = 21,
        frequency_offset = 26,
        rf_frequency = 27,
        if_frequency = 28
    };
    // For each bit of the indicator word, from 30 down to payload_format.
    constexpr std::array field_words{1, 2, 2, 2, 2, 2, 1, 1, 1, 2, 2, 1, 1, 2, 1, 2};

    word_reader words(datagram, header.payload_offset,
                      header.payload_offset + header.payload_bits / 8, header.is_big_endian);
    const uint64_t present = words.take(1);
    if (field(present, attributes)) // they change what every field means
        return vita49_context{};
    words.take(field(present, 1) + field(present, 2) + field(present, 3)); // further indicators
    std::array<uint64_t, 31> values{};
    for (int each = 30; each >= payload_format; each--)
        values[each] = words.take(field(present, each) * field_words[30 - each]);
    if (words.has_overrun())
        return {};

    vita49_context context;
    if (hertz(values[sample_rate]) > 0)
        context.rate = hertz(values[sample_rate]);
    if (field(present, rf_frequency))
        context.frequency = hertz(values[rf_frequency]) + hertz(values[frequency_offset]);
    if (values[payload_format] != 0)
        context.formats = formats_named(values[payload_format] >> 32, header.organisation);
    // gr-difi's 16-bit format, with the two frequencies that it always states.
    context.is_from_gr_difi = values[payload_format] >> 32 == 0xa00007cf &&
                              hertz(values[if_frequency]) == 100e6 &&
                              hertz(values[rf_frequency]) == 7.5e9;
    return context;
}

} // namespace gr::gpudsp
