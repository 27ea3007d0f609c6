#pragma once

#include <sys/socket.h>
#include <sys/time.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace gr::gpudsp {

/// A bound socket, read in batches.
class udp_socket {
public:
    static constexpr int batch = 64;
    static constexpr int64_t max_datagram_bytes = 65536;

    /// Sends the same stretch of each datagram of a batch to `to`, one after another.
    struct diversion {
        char* to = nullptr;
        int64_t offset = 0, bytes = 0;
    };

    udp_socket(const std::string& address, int port);
    ~udp_socket();
    udp_socket(const udp_socket&) = delete;
    udp_socket& operator=(const udp_socket&) = delete;

    int port() const { return d_port; }
    int64_t buffer_bytes() const { return d_buffer_bytes; }

    /// Has the system note when each datagram comes, which costs a little for each.
    void time_arrivals();

    void wait(std::chrono::milliseconds patience) const;
    /// Takes what is there, and returns the number of datagrams.
    int receive(const diversion& payloads);
    /// Copies the diverted stretches back, from datagram `first` on.
    void make_whole(int first);

    const char* data(int index) const { return d_slots.data() + index * slot_bytes; }
    int64_t bytes(int index) const { return d_messages[index].msg_len; }
    /// The system's count of what it had dropped when this datagram came. It wraps.
    uint32_t drops(int index) const;
    /// On the steady clock. Where the system has not noted it, this is when it was read.
    std::chrono::nanoseconds arrival_time(int index) const;

private:
    // A power of two would put every header in the same set of the cache.
    static constexpr int64_t slot_bytes = max_datagram_bytes + 64;
    struct alignas(cmsghdr) reports {
        char bytes[CMSG_SPACE(sizeof(uint32_t)) + CMSG_SPACE(sizeof(timeval))];
    };

    void enlarge_buffer();

    int d_file = -1, d_port = 0, d_count = 0;
    int64_t d_buffer_bytes = 0;
    std::chrono::nanoseconds d_read_steady{}, d_read_system{}; ///< both clocks, at the last batch
    diversion d_diversion;
    std::vector<char> d_slots;
    std::array<mmsghdr, batch> d_messages{};
    std::array<std::array<iovec, 3>, batch> d_parts{};
    std::array<reports, batch> d_reports{};
};

} // namespace gr::gpudsp
