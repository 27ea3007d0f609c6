#pragma once

#include "io/udp/packet.h"
#include "io/udp/ring.h"

namespace gr::gpudsp {

/// Follows one CHDR stream: numbers its packets, and tags its timestamps. Those count ticks of a
/// clock whose rate no packet states.
class chdr_stream {
public:
    /// Widens the header's count, which is the packet's `number` so far. Call as packets arrive.
    uint64_t number_for(udp_packet packet, int count_bits);

    // In the stream's order.

    /// From the end of the last tagged packet to this one, if the timestamps tell.
    std::optional<double> samples_before(const udp_packet& packet) const;
    /// Call just before the packet is appended.
    void tag(const udp_packet& packet, bool follows_break, udp_ring& ring);

private:
    int64_t step_between(const udp_packet& from, const udp_packet& to, int count_bits) const;
    std::optional<double> samples_between(const udp_packet& from, const udp_packet& to) const;
    void learn_tick_rate(const udp_packet& from, const udp_packet& to);

    // These are without their data.
    std::optional<udp_packet> d_arrived, d_tagged;
    std::optional<udp_packet> d_far; ///< a stray, unless the next packet is near it
    double d_ticks_per_sample = 0, d_last_ticks_per_sample = 0;
};

} // namespace gr::gpudsp
