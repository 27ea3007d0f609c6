#pragma once

#include <gnuradio/gpudsp/op.h>

#include <atomic>
#include <optional>

namespace gr::gpudsp {

/// The samples of one datagram.
struct udp_packet {
    uint64_t number; ///< counts up by one, and wraps
    const char* data;
    int64_t samples;
    uint64_t arrival; ///< the datagrams that came before it
    std::optional<op_time> time;
};

struct udp_counts {
    std::atomic<int64_t> received{0}, lost{0}, lost_samples{0}, malformed{0}, discarded{0},
        restarts{0};

    void clear() { received = lost = lost_samples = malformed = discarded = restarts = 0; }
};

} // namespace gr::gpudsp
