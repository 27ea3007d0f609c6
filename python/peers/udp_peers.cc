#include "peers/udp_peers.h"

#include "core/checks.h"

#include <arpa/inet.h>
#include <netinet/udp.h>
#include <pybind11/numpy.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <system_error>
#include <thread>

namespace gr::gpudsp::python {
namespace {

namespace py = pybind11;
using steady = std::chrono::steady_clock;
using seconds = std::chrono::duration<double>;

constexpr int64_t batch = 64, max_datagram_bytes = 65507, counter_bytes = sizeof(uint64_t);

int checked(int result, const char* action)
{
    if (result < 0)
        throw std::system_error(errno, std::generic_category(), action);
    return result;
}

struct loopback_socket {
    explicit loopback_socket(int port)
        : address{AF_INET, htons(uint16_t(port)), {htonl(INADDR_LOOPBACK)}}
    {
    }
    ~loopback_socket() { close(file); }
    loopback_socket(const loopback_socket&) = delete;
    loopback_socket& operator=(const loopback_socket&) = delete;

    sockaddr* any() { return reinterpret_cast<sockaddr*>(&address); }
    template <class Value>
    bool set(int level, int name, const Value& value) const
    {
        return setsockopt(file, level, name, &value, sizeof(value)) == 0;
    }

    int file = checked(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0), "opening a socket");
    sockaddr_in address;
};

double send_udp(int port, const py::array& payload, int64_t packet_bytes, int64_t packets,
                double bytes_a_second, uint64_t first)
{
    const checks check("send_udp");
    check.range("port", port, 1, 65535);
    check.range("packet_bytes", packet_bytes, 1, max_datagram_bytes - counter_bytes);
    const int64_t bytes = payload.nbytes();
    check.that((payload.flags() & py::array::c_style) && bytes > 0 && bytes % packet_bytes == 0,
               "payload", text(bytes, " bytes"), "contiguous, and a whole number of packets");
    const auto* data = static_cast<const char*>(payload.data());
    const py::gil_scoped_release others_may_run;

    loopback_socket to(port);
    checked(connect(to.file, to.any(), sizeof(to.address)), "connecting");
    // Where the system cuts one long message into datagrams, one core outruns any receiver.
    const int64_t datagram_bytes = counter_bytes + packet_bytes;
    const int64_t per_message = to.set(SOL_UDP, UDP_SEGMENT, int(datagram_bytes))
                                    ? std::min(max_datagram_bytes / datagram_bytes, batch)
                                    : 1;
    const int64_t per_call = per_message * std::max<int64_t>(16 / per_message, 1);
    std::array<uint64_t, batch> counters{};
    std::array<iovec, 2 * batch> parts{};
    std::array<mmsghdr, batch> messages{};
    const auto began = steady::now();
    for (int64_t sent = 0; sent < packets;) {
        if (bytes_a_second > 0)
            std::this_thread::sleep_until(began +
                                          seconds(double(sent * packet_bytes) / bytes_a_second));
        const int64_t count = std::min(per_call, packets - sent);
        for (int64_t i = 0; i < count; i++) {
            counters[i] = htole64(first + sent + i);
            parts[2 * i] = {&counters[i], counter_bytes};
            parts[2 * i + 1] = {const_cast<char*>(data + (sent + i) * packet_bytes % bytes),
                                size_t(packet_bytes)};
            msghdr& message = messages[i / per_message].msg_hdr;
            message.msg_iov = &parts[2 * (i - i % per_message)];
            message.msg_iovlen = 2 * (i % per_message + 1);
        }
        const int done = sendmmsg(to.file, messages.data(), (count - 1) / per_message + 1, 0);
        if (done >= 0 || errno != EINTR)
            sent += std::min(count, checked(done, "sending packets") * per_message);
    }
    return seconds(steady::now() - began).count();
}

/// A recvmmsg() loop that does nothing with what it gets.
class bare_receiver {
public:
    bare_receiver()
    {
        constexpr int buffer_bytes = 128 << 20;
        if (!d_socket.set(SOL_SOCKET, SO_RCVBUFFORCE, buffer_bytes))
            d_socket.set(SOL_SOCKET, SO_RCVBUF, buffer_bytes);
        d_socket.set(SOL_SOCKET, SO_RCVTIMEO, timeval{0, 300'000});
        socklen_t size = sizeof(d_socket.address);
        checked(bind(d_socket.file, d_socket.any(), size), "binding");
        checked(getsockname(d_socket.file, d_socket.any(), &size), "binding");
    }

    int port() const { return ntohs(d_socket.address.sin_port); }
    int64_t received_packets() const { return d_received; }

    void receive(int64_t packet_bytes)
    {
        const int64_t bytes = counter_bytes + packet_bytes;
        std::vector<char> slots(batch * bytes);
        std::array<iovec, batch> parts{};
        std::array<mmsghdr, batch> messages{};
        for (int64_t i = 0; i < batch; i++) {
            parts[i] = {&slots[i * bytes], size_t(bytes)};
            messages[i].msg_hdr.msg_iov = &parts[i];
            messages[i].msg_hdr.msg_iovlen = 1;
        }
        for (;;) {
            const int count =
                recvmmsg(d_socket.file, messages.data(), batch, MSG_WAITFORONE, nullptr);
            if (count <= 0)
                return;
            d_received += count;
        }
    }

private:
    loopback_socket d_socket{0};
    std::atomic<int64_t> d_received{0};
};

} // namespace

void bind_udp_peers(py::module_& module)
{
    module.def("send_udp", &send_udp, py::arg("port"), py::arg("payload"), py::arg("packet_bytes"),
               py::arg("packets"), py::arg("bytes_a_second") = 0, py::arg("first") = 0);
    py::class_<bare_receiver>(module, "BareUdpReceiver")
        .def(py::init())
        .def("port", &bare_receiver::port)
        .def("received_packets", &bare_receiver::received_packets)
        .def("receive", &bare_receiver::receive, py::call_guard<py::gil_scoped_release>());
}

} // namespace gr::gpudsp::python
