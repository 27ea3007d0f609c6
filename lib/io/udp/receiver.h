#pragma once

#include "io/udp/order.h"
#include "io/udp/socket.h"
#include "io/udp/vita49_stream.h"

#include <thread>

namespace gr::gpudsp {

struct udp_protocol {
    enum class header_kind : uint8_t { none, sequence, vita49 };

    header_kind header;
    std::string format; ///< without a byte order
    int64_t sample_bytes;
};

/// A thread that turns a socket's datagrams into a ring's stream.
class udp_receiver {
public:
    udp_receiver(udp_socket& socket, udp_protocol protocol, udp_ring& ring, udp_counts& counts);
    /// Closes the ring.
    ~udp_receiver();

private:
    /// Of the last datagram that had samples. The next ones are expected to be like it.
    struct layout {
        int64_t bytes = 0, header_bytes = 0, payload_bytes = 0;
        std::array<char, 2> flags{}; ///< VITA 49's first bytes, without the count
    };

    void serve();
    void report_if_most_are_unusable();
    void wait(bool is_flowing);
    void take_batch(int count, const char* diverted);
    bool is_as_expected(const layout& expected, int index) const;
    void take(int index, const char* diverted);
    std::optional<vita49_header> data_header(const char* datagram, int64_t bytes);
    void append(const udp_packet& packet, int64_t lost, bool begins);
    int64_t gap_before(const udp_packet& packet, int64_t lost) const;
    void learn_size(int64_t samples);
    bool uses(udp_protocol::header_kind header) const { return d_protocol.header == header; }

    udp_socket& d_socket;
    udp_protocol d_protocol;
    udp_ring& d_ring;
    udp_counts& d_counts;
    udp_order d_order;
    vita49_stream d_vita49;
    layout d_layout;
    uint64_t d_arrivals = 0;
    std::optional<uint32_t> d_drops;
    int64_t d_usual_samples = 0, d_last_samples = 0, d_same_size_run = 0;
    bool d_sizes_vary = false;
    bool d_has_reported_unusable = false;
    std::thread d_thread;
};

} // namespace gr::gpudsp
