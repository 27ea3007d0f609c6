#pragma once

#include <gnuradio/gpudsp/op.h>

#include <atomic>
#include <chrono>
#include <optional>

namespace gr::gpudsp {

/// A header's timestamp, as it was sent.
struct udp_timestamp {
    enum class fraction_unit : uint8_t { none, samples, picoseconds, ticks };

    fraction_unit unit = fraction_unit::none;
    uint64_t seconds = 0; ///< since 1970, or 0 if the header has none
    uint64_t fraction = 0;
};

/// The samples of one packet. A datagram may hold several packets.
struct udp_packet {
    uint64_t number; ///< counts up by one, and wraps
    const char* data;
    int64_t samples;
    bool is_big_endian;
    uint64_t arrival;                      ///< the packets that came before it
    std::chrono::nanoseconds arrival_time; ///< on the steady clock
    int64_t dropped;                       ///< by the system, just before it came
    udp_timestamp stamp;
    std::optional<op_time> time;
    bool follows_clock_step = false;
};

struct udp_counts {
    std::atomic<int64_t> received{0}, lost{0}, lost_samples{0}, malformed{0}, discarded{0},
        restarts{0};

    void clear() { received = lost = lost_samples = malformed = discarded = restarts = 0; }
};

} // namespace gr::gpudsp
