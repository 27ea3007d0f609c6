#include "io/udp/vita49.h"

#include "base/text.h"

#include <algorithm>
#include <array>

namespace gr::gpudsp {
namespace {

constexpr uint64_t gps_epoch = 315964800 - 18; // less the leap seconds since

/// Reads big-endian words, and zeros past the end.
class word_reader {
public:
    word_reader(const char* data, int64_t bytes) : d_data(data), d_bytes(bytes) {}

    uint64_t take(int words)
    {
        uint64_t value = 0;
        for (int i = 0; i < 4 * words; i++, d_used++)
            value = value << 8 | (d_used < d_bytes ? uint8_t(d_data[d_used]) : 0);
        return value;
    }
    int64_t used_bytes() const { return d_used; }

private:
    const char* d_data;
    int64_t d_bytes, d_used = 0;
};

int field(uint64_t word, int lowest_bit, int bits = 1)
{
    return int(word >> lowest_bit & ((uint64_t(1) << bits) - 1));
}

double hertz(uint64_t fixed_point) { return double(int64_t(fixed_point)) / (1 << 20); }

/// An item narrower than its field lies at the field's top, so the field is what counts.
std::string format_named(uint64_t word)
{
    const int domain = field(word, 29, 2), coding = field(word, 24, 5);
    const int bits = std::max(field(word, 6, 6), field(word, 0, 6)) + 1;
    const char* kind = coding == 0                    ? "i"
                       : coding == 16                 ? "u"
                       : coding == 14 || coding == 15 ? "f"
                                                      : nullptr;
    const bool is_padded = !field(word, 31) && 32 % bits != 0 && bits != 64;
    const bool is_repeated_or_tagged = field(word, 16, 8) != 0;
    if (!kind || domain > 1 || is_padded || is_repeated_or_tagged)
        return text("of payload format 0x", std::hex, word);
    return text(domain ? "c" : "r", kind, bits);
}

} // namespace

std::optional<vita49_header> vita49_header::of(const char* packet, int64_t packet_bytes)
{
    word_reader words(packet, packet_bytes);
    const uint64_t first = words.take(1);
    const int type = field(first, 28, 4), epoch = field(first, 22, 2);
    if (type > 7 || int64_t(4) * field(first, 0, 16) != packet_bytes)
        return {};
    vita49_header header{type <= 1   ? role::data
                         : type == 4 ? role::context
                                     : role::other,
                         field(first, 16, 4)};
    if (type != 0 && type != 2)
        header.stream = uint32_t(words.take(1));
    const int pad_bits = field(first, 27) ? field(words.take(2), 59, 5) : 0;
    if (epoch != 0)
        header.seconds = words.take(1) + (epoch == 2 ? gps_epoch : 0);
    header.unit = fraction_unit(field(first, 20, 2));
    header.fraction = header.unit == fraction_unit::none ? 0 : words.take(2);
    header.bytes = words.used_bytes();
    header.payload_bits = 8 * (packet_bytes - header.bytes);
    if (header.kind == role::data)
        header.payload_bits -= pad_bits + 32 * field(first, 26); // and a trailer
    return header.payload_bits < 0 ? std::nullopt : std::optional(header);
}

std::optional<vita49_context> vita49_context::of(const char* payload, int64_t bytes)
{
    enum bit : uint8_t {
        attributes = 7,
        payload_format = 15,
        sample_rate = 21,
        frequency_offset = 26,
        rf_frequency = 27
    };
    // For each bit of the indicator word, from 30 down to payload_format.
    constexpr std::array field_words{1, 2, 2, 2, 2, 2, 1, 1, 1, 2, 2, 1, 1, 2, 1, 2};

    word_reader words(payload, bytes);
    const uint64_t present = words.take(1);
    if (field(present, attributes)) // they change what every field means
        return vita49_context{};
    words.take(field(present, 1) + field(present, 2) + field(present, 3)); // further indicators
    std::array<uint64_t, 31> values{};
    for (int each = 30; each >= payload_format; each--)
        values[each] = words.take(field(present, each) * field_words[30 - each]);
    if (words.used_bytes() > bytes)
        return {};

    vita49_context context;
    if (hertz(values[sample_rate]) > 0)
        context.rate = hertz(values[sample_rate]);
    if (field(present, rf_frequency))
        context.frequency = hertz(values[rf_frequency]) + hertz(values[frequency_offset]);
    if (values[payload_format] != 0)
        context.format = format_named(values[payload_format] >> 32);
    return context;
}

} // namespace gr::gpudsp
