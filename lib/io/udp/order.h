#pragma once

#include "io/udp/packet.h"

#include <chrono>
#include <functional>
#include <map>

namespace gr::gpudsp {

/// Puts numbered packets in order, and tells lost ones from strays and from a sender's restart.
/// Its clock runs only while the socket is empty, so that a stall here never looks like silence.
class udp_order {
public:
    /// How far a packet may be out of place.
    static constexpr int64_t window = 64;
    /// The most that one offer() or note_wait() delivers.
    static constexpr int64_t max_delivered = window + 3;
    /// For a missing packet.
    static constexpr std::chrono::milliseconds patience{100};
    /// A number that has passed is a late or doubled packet, unless it is this far behind or
    /// follows such a silence.
    static constexpr int64_t oldest_late = 1024;
    static constexpr std::chrono::milliseconds silence_before_restart{500};

    /// Gets a packet, the number lost just before it, and whether it begins a stream.
    using consumer = std::function<void(const udp_packet&, int64_t lost, bool begins)>;

    udp_order(int64_t sample_bytes, udp_counts& counts, consumer deliver);

    void offer(const udp_packet& packet);
    void note_wait(std::chrono::nanoseconds waited);

    /// If so, an offer delivers no packet but its own.
    bool holds_nothing() const { return d_held.empty() && !d_far; }
    /// The median of those that wait. Call while a stream's first packet is delivered.
    int64_t usual_samples() const;

private:
    struct held_packet {
        udp_packet packet;
        std::vector<char> payload;
        std::chrono::nanoseconds since;
    };
    struct comes_before {
        bool operator()(uint64_t a, uint64_t b) const { return int64_t(a - b) < 0; }
    };

    held_packet copy_of(const udp_packet& packet) const;
    void begin_at(uint64_t number);
    void accept(const udp_packet& packet);
    void hold(held_packet copy);
    void consider_jump(const udp_packet& packet);
    double longest_gap() const;
    void deliver(const udp_packet& packet);
    void deliver_first_held();
    void deliver_what_is_due();

    int64_t d_sample_bytes;
    udp_counts& d_counts;
    consumer d_deliver;
    std::map<uint64_t, held_packet, comes_before> d_held;
    std::optional<held_packet> d_far; ///< waits for a second one near it
    bool d_has_delivered = false;     ///< of this stream
    uint64_t d_next = 0, d_highest = 0;
    int64_t d_accepted = 0, d_largest = 1, d_dropped = 0;
    std::chrono::nanoseconds d_clock{}, d_last_heard{};
    std::chrono::steady_clock::time_point d_began;
};

} // namespace gr::gpudsp
