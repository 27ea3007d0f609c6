#pragma once

// The fields of VITA 49 packets.

#include <cstdint>
#include <optional>
#include <string>

namespace gr::gpudsp {

struct vita49_header {
    enum class role : uint8_t { data, context, other };
    enum class fraction_unit : uint8_t { none, samples, picoseconds, free_running };

    role kind;
    int count; ///< modulo 16
    std::optional<uint32_t> stream;
    std::optional<uint64_t> seconds; ///< since 1970
    fraction_unit unit;
    uint64_t fraction;
    int64_t bytes, payload_bits;

    /// Reads no further than the header's own `bytes`. Empty for a malformed packet.
    static std::optional<vita49_header> of(const char* packet, int64_t packet_bytes);
};

struct vita49_context {
    std::optional<double> rate, frequency;
    std::string format; ///< such as "ci16"; empty if it is not stated

    /// Empty if the payload lacks a field that it announces.
    static std::optional<vita49_context> of(const char* payload, int64_t bytes);
};

} // namespace gr::gpudsp
