#include "ops/streams/udp_source.h"

#include "core/support.h"
#include "io/udp/receiver.h"
#include "ops/elementwise/convert.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;

// With fewer samples at hand, the source pauses. Otherwise every block downstream would be called
// for a few packets at a time. They are about the pause's worth of the fastest streams.
constexpr int64_t min_samples_without_pause = 1 << 19;
constexpr auto gathering_pause = 1ms;
constexpr int64_t calls_in_ring = 8; // so that the socket is read while uploads are in flight
constexpr int64_t min_buffered_datagram_bytes = 256; // with the system's own record of it

/// Two signed components of 4, 12 or 16 bits, with the highest bit first and no padding.
struct unpack_bits {
    const unsigned char* in;
    int bits;

    GPUDSP_HD cf32 operator()(int64_t i) const
    {
        const int bytes = bits / 4;
        uint32_t both = 0;
        for (int k = 0; k < bytes; k++)
            both |= uint32_t(in[i * bytes + k]) << (24 - 8 * k);
        constexpr float scale = 1.0f / 2147483648.0f;
        return {float(int32_t(both & ~(~0u >> bits))) * scale,
                float(int32_t(both << bits)) * scale};
    }
};

class udp_source final : public udp_source_op {
public:
    udp_source(const std::string& address, int port_number, udp_protocol protocol,
               const conversion& how, const std::string& device_name)
        : udp_source_op({"udp_source", {}, {port(how.to.name())}}, device_name),
          d_protocol(std::move(protocol)), d_how(how), d_ring(device(), d_protocol.sample_bytes),
          d_socket(address, port_number)
    {
        if (d_protocol.header == udp_header::vita49) // to tell a loss from a step of the clock
            d_socket.time_arrivals();
        begin_receiving();
    }

    int bound_port() const override { return d_socket.port(); }
    const udp_counts& counts() const override { return d_counts; }

private:
    void begin_receiving()
    {
        d_receiver = std::make_unique<udp_receiver>(d_socket, d_protocol, d_ring, d_counts);
    }

    void on_reset() override
    {
        d_receiver.reset();
        // Bounded, since a sender may keep the socket full.
        for (int64_t left = d_socket.buffer_bytes() / min_buffered_datagram_bytes; left > 0;
             left -= udp_socket::batch)
            if (d_socket.receive({}) < udp_socket::batch)
                break;
        d_uploads.clear();
        d_ring.clear();
        d_counts.clear();
        d_reported = 0;
        begin_receiving();
    }

    void conclude() override
    {
        const int64_t faults = d_counts.lost_samples + d_counts.malformed + d_counts.restarts;
        if (std::exchange(d_reported, faults) != faults)
            notify(text("udp_source on port ", bound_port(), ": packets received ",
                        d_counts.received, ", lost ", d_counts.lost, ", malformed ",
                        d_counts.malformed, "; samples zeroed ", d_counts.lost_samples,
                        "; restarts ", d_counts.restarts));
    }

    bool is_live() const override { return true; }
    int64_t largest_call_bytes() const { return d_ring.capacity() / calls_in_ring; }

    int64_t ready(int64_t wanted) override
    {
        if (queue().is_dry_run())
            return std::min<int64_t>(wanted, 1);
        for (; !d_uploads.empty() && d_uploads.front().first->done(); d_uploads.pop_front())
            d_ring.release(d_uploads.front().second);
        wanted = std::min(wanted, largest_call_bytes() / d_protocol.sample_bytes);
        // What comes during a pause waits for the next call, since lock() may have ended the
        // readers.
        const int64_t available = d_ring.available();
        if (available < std::min(wanted, min_samples_without_pause))
            std::this_thread::sleep_for(gathering_pause);
        return std::min(wanted, available);
    }

    void process(const op_call& call) override
    {
        char* uploaded =
            device().is_host() ? nullptr : d_packed.reserve(device(), largest_call_bytes());
        if (queue().is_dry_run())
            return unpack(uploaded, call.out<char>(), call.items);
        udp_ring::stretch taken = d_ring.take(call.items);
        if (uploaded)
            queue().upload(uploaded, taken.packed, taken.packed_bytes);
        const char* packed = uploaded ? uploaded : taken.packed;
        const int64_t item_bytes = d_how.to.bytes();
        int64_t done = 0;
        taken.gaps.push_back({call.items, 0});
        for (const udp_ring::gap& gap : taken.gaps) {
            unpack(packed, call.out<char>() + done * item_bytes, gap.first - done);
            packed += (gap.first - done) * d_protocol.sample_bytes;
            queue().zero(call.out<char>() + gap.first * item_bytes, gap.samples * item_bytes);
            done = gap.first + gap.samples;
        }
        d_uploads.emplace_back(queue().record(), taken.packed_bytes);
        for (op_tag& tag : taken.tags)
            add_tag(std::move(tag));
    }

    void unpack(const char* packed, char* out, int64_t samples)
    {
        if (samples == 0)
            return;
        const sample_type& from = d_how.from;
        if (d_how.big_endian && from.complex && from.kind == 'i' && from.bits <= 16)
            generate(queue(), reinterpret_cast<cf32*>(out), samples,
                     unpack_bits{reinterpret_cast<const unsigned char*>(packed), from.bits});
        else
            enqueue_conversion(queue(), d_how, packed, out, samples);
    }

    udp_protocol d_protocol;
    conversion d_how;
    udp_ring d_ring;
    udp_socket d_socket;
    udp_counts d_counts;
    std::unique_ptr<udp_receiver> d_receiver;
    std::deque<std::pair<event_ptr, int64_t>> d_uploads; ///< with the ring's bytes that each frees
    device_array<char> d_packed;
    int64_t d_reported = 0;
};

/// All of a protocol but its samples.
udp_protocol protocol_for(const checks& check, const std::string& header, int64_t stream_id)
{
    check.one_of(
        "header", header,
        {"none", "sequence", "sequence_size", "vita49", "chdr", "chdr128", "chdr256", "chdr512"});
    udp_protocol protocol;
    protocol.header_name = header;
    protocol.header = header == "none"            ? udp_header::none
                      : header == "sequence"      ? udp_header::sequence
                      : header == "sequence_size" ? udp_header::sequence_size
                      : header == "vita49"        ? udp_header::vita49
                                                  : udp_header::chdr;
    if (protocol.header == udp_header::chdr && header != "chdr")
        protocol.chdr_line_bytes = std::stoi(header.substr(4)) / 8;
    const bool has_ids =
        protocol.header == udp_header::vita49 || protocol.header == udp_header::chdr;
    check.that(has_ids || stream_id < 0, "stream_id", stream_id,
               text("-1, since header \"", header, "\" has no stream ids"));
    if (stream_id >= 0)
        protocol.stream = uint32_t(stream_id);
    return protocol;
}

} // namespace

std::unique_ptr<udp_source_op> udp_source_op::make(const std::string& address, int port_number,
                                                   const std::string& format,
                                                   const std::string& header, int64_t stream_id,
                                                   const std::string& device)
{
    const checks check("udp_source");
    udp_protocol protocol = protocol_for(check, header, stream_id);

    const std::string ending = format.substr(std::max<size_t>(format.size(), 3) - 3);
    const bool names_order = ending == "_le" || ending == "_be";
    const std::string name = format.substr(0, format.size() - (names_order ? 3 : 0));
    const bool is_packed = name == "ci4" || name == "ci12";
    check.that(!is_packed || ending != "_le", "format", format,
               name + ", whose highest bit comes first");
    const sample_type from = is_packed ? sample_type{true, 'i', name == "ci4" ? 4 : 12}
                                       : sample_type::named(check.sample_name("format", name));
    protocol.format = name;
    protocol.sample_bytes = from.bytes();
    protocol.is_big_endian =
        is_packed ||
        (from.bits > 8 && (names_order ? ending == "_be" : protocol.header == udp_header::vita49));
    if (!is_packed && !names_order && from.bits > 8)
        protocol.swappable_bytes = from.bits / 8;
    const conversion how{from, {from.complex, 'f', 32}, protocol.is_big_endian};
    return std::make_unique<udp_source>(address, port_number, std::move(protocol), how, device);
}

} // namespace gr::gpudsp
