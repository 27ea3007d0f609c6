#pragma once

#include "io/udp/packet.h"
#include "io/udp/ring.h"
#include "io/udp/vita49.h"

namespace gr::gpudsp {

/// Follows one VITA 49 stream: numbers its packets, and turns its context into tags.
class vita49_stream {
public:
    /// Whether the packet is of the first stream that was seen.
    bool includes(const vita49_header& header);
    std::optional<op_time> time_of(const vita49_header& header) const;

    // As packets arrive.

    /// Widens a data packet's 4-bit count.
    uint64_t number_for(int count, const udp_packet& packet);
    void note_context(const vita49_context& context, const std::optional<op_time>& time,
                      uint64_t arrival);

    // In the stream's order.

    /// From the end of the last tagged packet to this one, if the timestamps tell.
    std::optional<double> samples_before(const udp_packet& packet) const;
    /// Call just before the packet is appended.
    void tag(const udp_packet& packet, bool follows_break, udp_ring& ring);

private:
    struct change {
        std::optional<double> rate, frequency;
        std::optional<op_time> time;
        uint64_t arrival;
    };

    int64_t step_to(int count, const udp_packet& packet);
    std::optional<int64_t> offset_of(const change& next, const udp_packet& packet) const;

    std::optional<uint32_t> d_stream;
    bool d_has_named_other = false;

    std::optional<udp_packet> d_arrived, d_tagged; ///< the latest of each, without its data
    double d_measured_period = 0;
    bool d_trusts_times = true;

    change d_newest{}, d_current{};
    std::deque<change> d_changes;
};

} // namespace gr::gpudsp
