#include "io/udp/socket.h"

#include "base/notify.h"
#include "core/checks.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <memory>
#include <optional>
#include <system_error>

namespace gr::gpudsp {
namespace {

constexpr int wanted_buffer_bytes = 128 << 20;

struct endpoint {
    union {
        sockaddr any;
        sockaddr_in v4;
        sockaddr_in6 v6{};
    };
    socklen_t bytes = sizeof(sockaddr_in6);

    bool is_v4() const { return any.sa_family == AF_INET; }
    int port() const { return ntohs(is_v4() ? v4.sin_port : v6.sin6_port); }
    bool is_multicast() const
    {
        return is_v4() ? IN_MULTICAST(ntohl(v4.sin_addr.s_addr))
                       : IN6_IS_ADDR_MULTICAST(&v6.sin6_addr);
    }
};

endpoint resolve(const std::string& address, int port)
{
    const checks check("udp_source");
    const std::string quoted = '"' + address + '"', valid = "an address of this machine";
    check.that(!address.empty(), "address", "empty", valid + ", or 0.0.0.0 for all of them");
    check.that(address.find('\0') == std::string::npos, "address", "text with a NUL", valid);
    addrinfo hints{}, *found = nullptr;
    hints.ai_socktype = SOCK_DGRAM;
    const int error = getaddrinfo(address.c_str(), text(port).c_str(), &hints, &found);
    if (error)
        check.that(false, "address", quoted, text(valid, " (", gai_strerror(error), ")"));
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> all(found, freeaddrinfo);
    // A name with both kinds of address means its IPv4 one, which is what radios speak.
    while (found && found->ai_family != AF_INET)
        found = found->ai_next;
    const addrinfo& chosen = found ? *found : *all;
    endpoint local;
    local.bytes = chosen.ai_addrlen;
    std::memcpy(&local.v6, chosen.ai_addr, chosen.ai_addrlen);
    check.that(!local.is_multicast(), "address", quoted, valid + ", not a multicast group");
    return local;
}

bool set_option(int file, int level, int name, int value)
{
    return setsockopt(file, level, name, &value, sizeof(value)) == 0;
}

/// What the system has attached to a datagram.
template <class Value>
std::optional<Value> report(msghdr message, int type)
{
    for (cmsghdr* each = CMSG_FIRSTHDR(&message); each; each = CMSG_NXTHDR(&message, each)) {
        if (each->cmsg_level == SOL_SOCKET && each->cmsg_type == type) {
            Value value{};
            std::memcpy(&value, CMSG_DATA(each), sizeof(value));
            return value;
        }
    }
    return {};
}

} // namespace

udp_socket::udp_socket(const std::string& address, int port) : d_slots(batch * slot_bytes)
{
    endpoint local = resolve(address, port);
    d_file = socket(local.any.sa_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (d_file < 0 || !(local.is_v4() || set_option(d_file, IPPROTO_IPV6, IPV6_V6ONLY, 1)) ||
        bind(d_file, &local.any, local.bytes) != 0 ||
        getsockname(d_file, &local.any, &local.bytes) != 0) {
        const int cause = errno;
        if (d_file >= 0)
            close(d_file);
        throw std::system_error(cause, std::generic_category(),
                                text("udp_source: cannot listen on ", address, ", port ", port));
    }
    d_port = local.port();
    if (!set_option(d_file, SOL_SOCKET, SO_RXQ_OVFL, 1))
        notify("udp_source: this system does not count the packets that it drops, so a stream "
               "without a header may lose samples unnoticed");
    enlarge_buffer();
}

udp_socket::~udp_socket() { close(d_file); }

void udp_socket::enlarge_buffer()
{
    if (!set_option(d_file, SOL_SOCKET, SO_RCVBUFFORCE, wanted_buffer_bytes))
        set_option(d_file, SOL_SOCKET, SO_RCVBUF, wanted_buffer_bytes);
    int doubled = 0; // Linux adds as much again for its own records
    socklen_t size = sizeof(doubled);
    getsockopt(d_file, SOL_SOCKET, SO_RCVBUF, &doubled, &size);
    d_buffer_bytes = doubled / 2;
    static std::atomic<bool> has_advised{false};
    if (d_buffer_bytes < wanted_buffer_bytes && !has_advised.exchange(true))
        notify(text("udp_source: the system caps the socket's buffer at ", d_buffer_bytes,
                    " bytes, so a fast stream may lose packets. To raise it: sudo sysctl -w "
                    "net.core.rmem_max=",
                    wanted_buffer_bytes));
}

void udp_socket::time_arrivals() { set_option(d_file, SOL_SOCKET, SO_TIMESTAMP, 1); }

void udp_socket::wait(std::chrono::milliseconds patience) const
{
    pollfd readable{d_file, POLLIN, 0};
    poll(&readable, 1, int(patience.count()));
}

int udp_socket::receive(const diversion& payloads)
{
    d_diversion = payloads;
    const int64_t rest = payloads.offset + payloads.bytes;
    for (int i = 0; i < batch; i++) {
        char* slot = d_slots.data() + i * slot_bytes;
        d_parts[i] = {{{slot, size_t(payloads.offset)},
                       {payloads.to + i * payloads.bytes, size_t(payloads.bytes)},
                       {slot + rest, size_t(max_datagram_bytes - rest)}}};
        msghdr& message = d_messages[i].msg_hdr;
        message.msg_iov = d_parts[i].data();
        message.msg_iovlen = d_parts[i].size();
        message.msg_control = &d_reports[i];
        message.msg_controllen = sizeof(reports);
    }
    const int count = recvmmsg(d_file, d_messages.data(), batch, MSG_DONTWAIT, nullptr);
    if (count < 0 && errno != EAGAIN && errno != EINTR)
        throw std::system_error(errno, std::generic_category(), "receiving packets");
    d_read_steady = std::chrono::steady_clock::now().time_since_epoch();
    d_read_system = std::chrono::system_clock::now().time_since_epoch();
    return d_count = std::max(count, 0);
}

void udp_socket::make_whole(int first)
{
    const auto [from, offset, stride] = d_diversion;
    for (int i = first; i < d_count && stride > 0; i++)
        std::memcpy(d_slots.data() + i * slot_bytes + offset, from + i * stride,
                    std::clamp<int64_t>(bytes(i) - offset, 0, stride));
}

uint32_t udp_socket::drops(int index) const
{
    return report<uint32_t>(d_messages[index].msg_hdr, SO_RXQ_OVFL).value_or(0);
}

/// The system notes it by the wall clock, which may be the very clock that a sender here steps.
std::chrono::nanoseconds udp_socket::arrival_time(int index) const
{
    const std::optional<timeval> noted = report<timeval>(d_messages[index].msg_hdr, SCM_TIMESTAMP);
    if (!noted)
        return d_read_steady;
    const auto at = std::chrono::seconds(noted->tv_sec) + std::chrono::microseconds(noted->tv_usec);
    return d_read_steady - std::max(d_read_system - at, {});
}

} // namespace gr::gpudsp
