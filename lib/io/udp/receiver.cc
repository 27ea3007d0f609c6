#include "io/udp/receiver.h"

#include "base/notify.h"
#include "base/text.h"

#include <algorithm>
#include <utility>

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;
using role = packet_header::role;

constexpr auto max_wait = 20ms; // so that closing and overdue packets are seen to
// Being woken for each packet costs more than the packet does, so a flowing stream is read after
// a nap. The buffer must hold a nap that overruns: 4 MiB are 3 ms at 10 Gbit/s.
constexpr auto nap = 50us;
constexpr int64_t min_buffer_bytes_for_naps = 4 << 20;
constexpr int64_t round_bytes = // the most that a batch and a wait append
    (udp_socket::batch + udp_stream::max_held) * udp_socket::max_datagram_bytes;
// Samples wait for so many datagrams, in which a wrong header shows despite context packets.
constexpr int64_t datagrams_before_samples = 8;
// More bad packets, and a larger share of them, than strays or a poor link would bring.
constexpr int64_t min_unusable_to_report = 50;
constexpr double min_unusable_share = 0.9;

} // namespace

bool udp_receiver::layout::operator==(const layout& other) const
{
    return bytes == other.bytes && payload_offset == other.payload_offset &&
           payload_bits == other.payload_bits;
}

udp_receiver::udp_receiver(udp_socket& socket, udp_protocol protocol, udp_ring& ring,
                           udp_counts& counts)
    : d_socket(socket), d_protocol(std::move(protocol)), d_ring(ring), d_counts(counts),
      d_stream(d_protocol, ring, counts), d_check(d_protocol), d_followed(d_protocol.stream),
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
        receive();
    } catch (const std::exception&) {
        d_ring.fail(std::current_exception());
        count_after_failure();
    }
}

void udp_receiver::receive()
{
    for (int count = 0; d_ring.wait_for_room(round_bytes, !withholds_samples());) {
        if (count < udp_socket::batch)
            wait(count > 0);
        // Payloads go straight to where they belong if all are in order and of the usual size.
        udp_socket::diversion payloads;
        if (d_stream.holds_nothing() && d_check.is_done() && d_layout.bytes > 0)
            payloads = {d_ring.tail(), d_layout.payload_offset, d_layout.payload_bits / 8};
        count = d_socket.receive(payloads);
        if (count > 0)
            d_silence = {};
        take_batch(count, payloads.to);
        d_counts.received += count;
        report_if_most_are_unusable();
    }
}

/// received_packets() goes on showing whether the sender is heard.
void udp_receiver::count_after_failure()
{
    try {
        while (d_ring.wait_for_room(0, false)) {
            d_socket.wait(max_wait);
            d_counts.received += d_socket.receive({});
        }
    } catch (const std::exception&) {
        return; // the socket itself has failed, and the first error stands
    }
}

/// Or a wrong header's bytes would leave as samples before the error does.
bool udp_receiver::withholds_samples() const
{
    return !d_check.is_done() && d_check.examined() > 0 &&
           d_check.examined() < datagrams_before_samples &&
           d_waited_for_check < udp_order::patience;
}

/// With the wrong header, format or stream, the flowgraph would only wait.
void udp_receiver::report_if_most_are_unusable()
{
    const int64_t unusable = d_counts.malformed + d_counts.discarded - d_of_other_streams;
    if (unusable < min_unusable_to_report ||
        double(unusable) <= min_unusable_share * double(d_counts.received - d_of_other_streams) ||
        std::exchange(d_has_reported_unusable, true))
        return;
    notify(text("udp_source on port ", d_socket.port(), ": ", unusable, " of ", d_counts.received,
                " packets so far were malformed or out of sequence; check "
                "that header and format are those of the sender"));
    d_check.require_some_header();
}

void udp_receiver::wait(bool is_flowing)
{
    const auto began = std::chrono::steady_clock::now();
    if (is_flowing && d_socket.buffer_bytes() >= min_buffer_bytes_for_naps)
        std::this_thread::sleep_for(nap);
    else
        d_socket.wait(max_wait);
    // A wait that took much longer than it should was a stall of this thread, and no silence.
    const auto waited = std::min<std::chrono::nanoseconds>(std::chrono::steady_clock::now() - began,
                                                           max_wait + 1ms);
    d_stream.note_wait(waited);
    if (d_check.examined() > 0)
        d_waited_for_check += waited;
    d_silence += waited;
    // What follows a silence may be from a sender with other settings.
    if (d_silence >= udp_order::silence_before_restart && d_check.is_done())
        d_check = header_check(d_protocol);
}

void udp_receiver::take_batch(int count, const char* diverted)
{
    const layout expected = d_layout;
    try {
        for (int i = 0; i < count; i++) {
            // A split with the expected layout has read nothing where the payload is missing.
            d_layout = split(i);
            if (diverted && !(d_layout == expected && d_stream.holds_nothing() &&
                              (diverted - d_ring.tail()) % d_ring.capacity() == 0)) {
                d_socket.make_whole(i);
                diverted = nullptr;
                d_layout = split(i);
            }
            if (!d_check.is_done())
                d_check.examine(d_socket.data(i), d_socket.bytes(i));
            if (d_packets.empty())
                d_counts.malformed++;
            for (const packet_header& each : d_packets)
                take(each, i, diverted ? d_ring.tail() : d_socket.data(i) + each.payload_offset);
            if (diverted)
                diverted += expected.payload_bits / 8;
        }
    } catch (const std::exception&) {
        d_counts.received += count;
        throw;
    }
}

udp_receiver::layout udp_receiver::split(int index)
{
    split_datagram(d_protocol.header, d_protocol.chdr_line_bytes, d_socket.data(index),
                   d_socket.bytes(index), d_packets);
    if (d_packets.size() != 1 || d_packets[0].kind != role::data)
        return {};
    return {d_socket.bytes(index), d_packets[0].payload_offset, d_packets[0].payload_bits};
}

void udp_receiver::take(const packet_header& header, int index, const char* payload)
{
    if (header.kind == role::other)
        return;
    if (header.kind == role::context) {
        const auto context = vita49_context::of(d_socket.data(index), header);
        if (!context)
            d_counts.malformed++;
        else if (follows(header))
            d_stream.take_context(*context, header.stamp, d_arrivals++);
        return;
    }
    if (!follows(header))
        return;
    const int64_t sample_bits = 8 * d_protocol.sample_bytes;
    if (header.payload_bits == 0 || header.payload_bits % sample_bits != 0) {
        d_counts.malformed++;
        return;
    }
    const uint32_t drops = d_socket.drops(index), dropped = drops - d_drops.value_or(drops);
    d_drops = drops;
    udp_packet packet{};
    packet.number = header.count;
    packet.data = payload;
    packet.samples = header.payload_bits / sample_bits;
    packet.is_big_endian = header.is_big_endian && !header.has_native_samples;
    packet.arrival = d_arrivals++;
    packet.arrival_time = d_socket.arrival_time(index);
    packet.dropped = int64_t(dropped) * int64_t(d_packets.size());
    packet.stamp = header.stamp;
    d_stream.take_data(packet, header.count_bits);
}

/// Whether the packet is of the chosen stream, or else of the first that was seen.
bool udp_receiver::follows(const packet_header& header)
{
    if (!d_followed)
        d_followed = header.stream;
    if (!d_followed || header.stream == d_followed || (!header.stream && !d_protocol.stream))
        return true;
    d_counts.discarded++;
    d_of_other_streams++;
    const char* kind = d_protocol.header == udp_header::vita49 ? "VITA 49" : "CHDR";
    const std::string other = header.stream ? text("stream ", *header.stream) : "one with no id";
    if (!d_protocol.stream && d_of_other_streams == 1)
        notify(text("udp_source: following ", kind, " stream ", *d_followed, ", and discarding ",
                    other, " and any others; stream_id chooses one"));
    if (d_protocol.stream && d_arrivals == 0 && d_of_other_streams == min_unusable_to_report)
        notify(text("udp_source: stream_id is ", *d_followed, ", but only other ", kind,
                    " streams have come so far, such as ", other));
    return false;
}

} // namespace gr::gpudsp
