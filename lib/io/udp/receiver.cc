#include "io/udp/receiver.h"

#include "base/notify.h"
#include "base/text.h"

#include <endian.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;
using header_kind = udp_protocol::header_kind;

constexpr auto longest_wait = 20ms;
constexpr int64_t round_bytes = // the most that a batch and a wait append
    (udp_socket::batch + udp_order::max_delivered) * udp_socket::max_datagram_bytes;

std::array<char, 2> flags_of(const char* vita49) { return {vita49[0], char(vita49[1] & 0xf0)}; }

uint64_t counter_of(const char* datagram)
{
    uint64_t counter = 0;
    std::memcpy(&counter, datagram, sizeof(counter));
    return le64toh(counter);
}

} // namespace

udp_receiver::udp_receiver(udp_socket& socket, udp_protocol protocol, udp_ring& ring,
                           udp_counts& counts)
    : d_socket(socket), d_protocol(std::move(protocol)), d_ring(ring), d_counts(counts),
      d_order(d_protocol.sample_bytes, counts,
              [this](const udp_packet& packet, int64_t lost, bool begins) {
                  append(packet, lost, begins);
              }),
      d_thread([this] { serve(); })
{
}

udp_receiver::~udp_receiver()
{
    d_ring.close();
    d_thread.join();
}

void udp_receiver::serve()
{
    pthread_setname_np(pthread_self(), "udp_receiver");
    try {
        for (int count = 0; d_ring.wait_for_room(round_bytes);) {
            if (count < udp_socket::batch)
                wait(count > 0);
            // Payloads go straight to where they belong if all are in order and of the usual size.
            char* diverted = d_order.holds_nothing() && d_layout.bytes ? d_ring.tail() : nullptr;
            count =
                d_socket.receive(diverted ? udp_socket::diversion{diverted, d_layout.header_bytes,
                                                                  d_layout.payload_bytes}
                                          : udp_socket::diversion{});
            take_batch(count, diverted);
            d_counts.received += count;
            report_if_most_are_unusable();
        }
    } catch (const std::exception&) {
        d_ring.fail(std::current_exception());
    }
}

/// With the wrong header or format, the flowgraph would only wait.
void udp_receiver::report_if_most_are_unusable()
{
    constexpr int64_t enough = 50;
    const int64_t unusable = d_counts.malformed + d_counts.discarded;
    if (unusable >= enough && 10 * unusable > 9 * d_counts.received &&
        !std::exchange(d_has_reported_unusable, true))
        notify(text("udp_source on port ", d_socket.port(), ": ", unusable, " of ",
                    d_counts.received,
                    " packets so far were malformed or out of sequence; check "
                    "that header and format are those of the sender"));
}

void udp_receiver::wait(bool is_flowing)
{
    const auto began = std::chrono::steady_clock::now();
    // Being woken for each packet costs more than the packet does. A large buffer can wait.
    if (is_flowing && d_socket.buffer_bytes() >= 4 << 20)
        std::this_thread::sleep_for(50us);
    else
        d_socket.wait(longest_wait);
    d_order.note_wait(std::min<std::chrono::nanoseconds>(std::chrono::steady_clock::now() - began,
                                                         longest_wait + 1ms));
}

void udp_receiver::take_batch(int count, const char* diverted)
{
    const layout expected = d_layout;
    for (int i = 0; i < count; i++, d_arrivals++) {
        if (diverted && !(d_order.holds_nothing() && is_as_expected(expected, i) &&
                          (diverted - d_ring.tail()) % d_ring.capacity() == 0)) {
            d_socket.make_whole(i);
            diverted = nullptr;
        }
        take(i, diverted ? d_ring.tail() : nullptr);
        if (diverted)
            diverted += expected.payload_bytes;
    }
}

bool udp_receiver::is_as_expected(const layout& expected, int index) const
{
    return d_socket.bytes(index) == expected.bytes &&
           (!uses(header_kind::vita49) || flags_of(d_socket.data(index)) == expected.flags);
}

void udp_receiver::take(int index, const char* diverted)
{
    const char* datagram = d_socket.data(index);
    const int64_t bytes = d_socket.bytes(index), sample_bits = 8 * d_protocol.sample_bytes;
    int64_t header_bytes = uses(header_kind::sequence) ? sizeof(uint64_t) : 0;
    int64_t payload_bits = 8 * (bytes - header_bytes);
    std::optional<vita49_header> vita49;
    if (uses(header_kind::vita49)) {
        vita49 = data_header(datagram, bytes);
        if (!vita49)
            return;
        header_bytes = vita49->bytes;
        payload_bits = vita49->payload_bits;
    }
    if (payload_bits <= 0 || payload_bits % sample_bits != 0) {
        d_counts.malformed++;
        return;
    }
    // With pad bits, a datagram of the same size might have more samples.
    const bool is_padded = vita49 && payload_bits % 32 != 0;
    d_layout = {is_padded ? 0 : bytes, header_bytes, payload_bits / 8, flags_of(datagram)};

    const uint32_t drops = d_socket.drops(index), dropped = drops - d_drops.value_or(drops);
    d_drops = drops;
    udp_packet packet{0, diverted ? diverted : datagram + header_bytes, payload_bits / sample_bits,
                      d_arrivals};
    if (uses(header_kind::none))
        return append(packet, dropped, false);
    if (vita49)
        packet.time = d_vita49.time_of(*vita49);
    packet.number = vita49 ? d_vita49.number_for(vita49->count, packet) : counter_of(datagram);
    d_order.offer(packet, dropped);
}

/// Deals with any other VITA 49 packet.
std::optional<vita49_header> udp_receiver::data_header(const char* datagram, int64_t bytes)
{
    const std::optional<vita49_header> header = vita49_header::of(datagram, bytes);
    if (header && header->kind == vita49_header::role::other)
        return {};
    const bool is_data = header && header->kind == vita49_header::role::data;
    const auto context = header && !is_data
                             ? vita49_context::of(datagram + header->bytes, bytes - header->bytes)
                             : std::nullopt;
    if (!header || !(is_data || context)) {
        d_counts.malformed++;
    } else if (!d_vita49.includes(*header)) {
        d_counts.discarded++;
    } else if (context) {
        if (!context->format.empty() && context->format != d_protocol.format)
            throw std::runtime_error(text("the stream's context says that its samples are ",
                                          context->format, ", but format is ", d_protocol.format));
        d_vita49.note_context(*context, d_vita49.time_of(*header), d_arrivals);
    } else {
        return header;
    }
    return {};
}

void udp_receiver::append(const udp_packet& packet, int64_t lost, bool begins)
{
    if (begins) {
        if (d_last_samples > 0) {
            d_ring.add_tag({0, "udp_restart"});
            d_counts.restarts++;
        }
        d_usual_samples = d_last_samples = d_order.usual_samples();
        d_same_size_run = 0;
        d_sizes_vary = false;
    }
    if (const int64_t gap = gap_before(packet, lost)) {
        d_ring.add_tag({0, "udp_gap", gap});
        d_ring.append_gap(gap);
        d_counts.lost_samples += gap;
    }
    d_counts.lost += lost;
    if (uses(header_kind::vita49))
        d_vita49.tag(packet, begins || lost > 0, d_ring);
    d_ring.append(packet.data, packet.samples);
    learn_size(packet.samples);
}

int64_t udp_receiver::gap_before(const udp_packet& packet, int64_t lost) const
{
    const int64_t usual = lost * d_usual_samples;
    if (uses(header_kind::sequence)) // it has no length, so a short packet has lost its end
        return usual + std::max<int64_t>(d_usual_samples - d_last_samples, 0);
    if (lost > 0 && (d_sizes_vary || packet.samples != d_usual_samples))
        if (const auto by_time = d_vita49.samples_before(packet))
            if (*by_time > 0 && *by_time < 4 * double(usual))
                return std::llround(*by_time);
    return usual;
}

void udp_receiver::learn_size(int64_t samples)
{
    d_sizes_vary = d_sizes_vary || samples != d_usual_samples;
    d_same_size_run = samples == d_last_samples ? d_same_size_run + 1 : 1;
    d_last_samples = samples;
    if (d_usual_samples == 0 || d_same_size_run >= (samples > d_usual_samples ? 2 : 4))
        d_usual_samples = samples;
}

} // namespace gr::gpudsp
