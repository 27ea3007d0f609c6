#pragma once

#include "io/udp/header_check.h"
#include "io/udp/socket.h"
#include "io/udp/stream.h"

#include <thread>

namespace gr::gpudsp {

/// A thread that reads a socket's datagrams, and hands one stream's packets to a udp_stream.
class udp_receiver {
public:
    udp_receiver(udp_socket& socket, udp_protocol protocol, udp_ring& ring, udp_counts& counts);
    /// Closes the ring.
    ~udp_receiver();

private:
    /// Of a datagram that is one packet of samples. The next ones are expected to be like it.
    struct layout {
        int64_t bytes = 0, payload_offset = 0, payload_bits = 0;

        bool operator==(const layout& other) const;
    };

    void serve();
    void receive();
    void count_after_failure();
    bool withholds_samples() const;
    void report_if_most_are_unusable();
    void wait(bool is_flowing);
    void take_batch(int count, const char* diverted);
    layout split(int index);
    void take(const packet_header& header, int index, const char* payload);
    bool follows(const packet_header& header);

    udp_socket& d_socket;
    udp_protocol d_protocol;
    udp_ring& d_ring;
    udp_counts& d_counts;
    udp_stream d_stream;
    header_check d_check;
    std::vector<packet_header> d_packets; ///< of the datagram at hand
    layout d_layout;
    uint64_t d_arrivals = 0;
    std::optional<uint32_t> d_drops, d_followed;
    int64_t d_of_other_streams = 0;
    std::chrono::nanoseconds d_silence{}, d_waited_for_check{};
    bool d_has_reported_unusable = false;
    std::thread d_thread;
};

} // namespace gr::gpudsp
