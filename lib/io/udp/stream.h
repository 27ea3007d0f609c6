#pragma once

#include "io/udp/chdr_stream.h"
#include "io/udp/order.h"
#include "io/udp/protocol.h"
#include "io/udp/vita49_counter.h"
#include "io/udp/vita49_stream.h"

namespace gr::gpudsp {

/// Turns the packets of one stream, as they arrive, into a ring's samples, gaps and tags.
class udp_stream {
public:
    /// The most packets that it holds back, and so may append beside those that it is given.
    static constexpr int64_t max_held = udp_order::max_delivered + vita49_counter::step_back_run;

    udp_stream(const udp_protocol& protocol, udp_ring& ring, udp_counts& counts);

    /// The packet's `number` is its header's count.
    void take_data(udp_packet packet, int count_bits);
    /// Throws if it contradicts the protocol's format.
    void take_context(const vita49_context& context, const udp_timestamp& stamp, uint64_t arrival);
    void note_wait(std::chrono::nanoseconds waited) { d_order.note_wait(waited); }
    /// If so, take_data() appends no packet but its own.
    bool holds_nothing() const { return d_order.holds_nothing() && d_counter.holds_nothing(); }

private:
    void append(const udp_packet& packet, int64_t lost, bool begins);
    int64_t gap_before(const udp_packet& packet, int64_t lost) const;
    void learn_size(int64_t samples);
    bool uses(udp_header header) const { return d_protocol.header == header; }

    const udp_protocol& d_protocol;
    udp_ring& d_ring;
    udp_counts& d_counts;
    udp_order d_order;
    vita49_counter d_counter;
    vita49_stream d_vita49;
    chdr_stream d_chdr;
    int64_t d_usual_samples = 0, d_last_samples = 0, d_same_size_run = 0;
    bool d_sizes_vary = false;
    bool d_is_from_gr_difi = false;
};

} // namespace gr::gpudsp
