#pragma once

#include "io/udp/packet.h"
#include "io/udp/ring.h"
#include "io/udp/vita49.h"

namespace gr::gpudsp {

/// Follows one VITA 49 stream: turns its timestamps and its context into tags.
class vita49_stream {
public:
    // As packets arrive.

    std::optional<double> rate() const { return d_newest.rate; }
    std::optional<op_time> time_of(const udp_timestamp& stamp) const;
    void note_context(const vita49_context& context, const udp_timestamp& stamp, uint64_t arrival);

    // In the stream's order.

    /// From the end of the last tagged packet to this one, if the timestamps tell.
    std::optional<double> samples_before(const udp_packet& packet) const;
    /// Call just before the packet is appended.
    void tag(udp_packet packet, bool follows_break, udp_ring& ring);

private:
    struct change {
        std::optional<double> rate, frequency;
        std::optional<op_time> time;
        uint64_t arrival;
    };

    std::optional<int64_t> offset_of(const change& next, const udp_packet& packet) const;

    std::optional<udp_packet> d_tagged; ///< the latest, without its data
    change d_newest{}, d_current{};
    std::deque<change> d_changes;
};

} // namespace gr::gpudsp
