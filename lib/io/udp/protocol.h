#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace gr::gpudsp {

enum class udp_header : uint8_t { none, sequence, sequence_size, vita49, chdr };

/// What the user says of a stream.
struct udp_protocol {
    udp_header header = udp_header::none;
    std::string header_name;
    int chdr_line_bytes = 8; ///< the FPGA image's CHDR width
    std::optional<uint32_t> stream;

    std::string format; ///< without a byte order
    int64_t sample_bytes = 0;
    bool is_big_endian = false; ///< of the samples in the ring
    /// The size of the numbers whose byte order each packet decides. 0 where `format` fixes it.
    int swappable_bytes = 0;
};

} // namespace gr::gpudsp
