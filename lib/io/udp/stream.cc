#include "io/udp/stream.h"

#include "base/text.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace gr::gpudsp {
namespace {

// Packets in a row that make their size the usual one. Short ones may have lost their ends, so it
// takes more of them.
constexpr int64_t run_to_grow = 2, run_to_shrink = 4;
// Timestamps that put a gap at more times the usual packets' length have jumped.
constexpr double max_gap_stretch = 4;

void swap_bytes(char* data, int64_t bytes, int number_bytes)
{
    if (number_bytes != 2) {
        for (int64_t i = 0; i < bytes; i += number_bytes)
            std::reverse(data + i, data + i + number_bytes);
        return;
    }
    for (int64_t i = 0; i < bytes; i += 2) { // the usual size, in a form that is vectorised
        uint16_t number = 0;
        std::memcpy(&number, data + i, 2);
        number = uint16_t(number << 8 | number >> 8);
        std::memcpy(data + i, &number, 2);
    }
}

} // namespace

udp_stream::udp_stream(const udp_protocol& protocol, udp_ring& ring, udp_counts& counts)
    : d_protocol(protocol), d_ring(ring), d_counts(counts),
      d_order(protocol.sample_bytes, counts,
              [this](const udp_packet& packet, int64_t lost, bool begins) {
                  append(packet, lost, begins);
              }),
      d_counter(protocol.sample_bytes, [this](const udp_packet& packet) { d_order.offer(packet); })
{
}

void udp_stream::take_data(udp_packet packet, int count_bits)
{
    if (uses(udp_header::none))
        return append(packet, packet.dropped, false);
    if (uses(udp_header::vita49)) {
        packet.time = d_vita49.time_of(packet.stamp);
        return d_counter.offer(packet, d_vita49.rate());
    }
    if (uses(udp_header::chdr))
        packet.number = d_chdr.number_for(packet, count_bits);
    d_order.offer(packet);
}

void udp_stream::take_context(const vita49_context& context, const udp_timestamp& stamp,
                              uint64_t arrival)
{
    const std::vector<std::string>& formats = context.formats;
    if (!formats.empty()) {
        if (std::find(formats.begin(), formats.end(), d_protocol.format) == formats.end())
            throw std::runtime_error(text("the stream's context says that its samples are ",
                                          formats[0], ", but format is ", d_protocol.format));
        if (context.is_from_gr_difi && !d_is_from_gr_difi && d_protocol.swappable_bytes > 0 &&
            d_last_samples > 0)
            throw std::runtime_error(
                "the stream's context is gr-difi's, whose samples are little-endian, but some came "
                "before it and were read as big-endian; format must be ci16_le");
        d_is_from_gr_difi = context.is_from_gr_difi;
    }
    d_vita49.note_context(context, stamp, arrival);
}

void udp_stream::append(const udp_packet& packet, int64_t lost, bool begins)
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
    if (uses(udp_header::vita49))
        d_vita49.tag(packet, begins || lost > 0, d_ring);
    if (uses(udp_header::chdr))
        d_chdr.tag(packet, begins || lost > 0, d_ring);
    char* const appended = d_ring.tail();
    d_ring.append(packet.data, packet.samples);
    const bool is_big_endian = packet.is_big_endian && !d_is_from_gr_difi;
    if (d_protocol.swappable_bytes > 0 && is_big_endian != d_protocol.is_big_endian)
        swap_bytes(appended, packet.samples * d_protocol.sample_bytes, d_protocol.swappable_bytes);
    learn_size(packet.samples);
}

int64_t udp_stream::gap_before(const udp_packet& packet, int64_t lost) const
{
    const int64_t usual = lost * d_usual_samples;
    if (uses(udp_header::sequence)) // it has no length, so a short packet has lost its end
        return usual + std::max<int64_t>(d_usual_samples - d_last_samples, 0);
    if (lost == 0 || (!d_sizes_vary && packet.samples == d_usual_samples))
        return usual;
    const std::optional<double> by_time =
        uses(udp_header::chdr) ? d_chdr.samples_before(packet) : d_vita49.samples_before(packet);
    if (by_time && *by_time > 0 && *by_time < max_gap_stretch * double(usual))
        return std::llround(*by_time);
    return usual;
}

void udp_stream::learn_size(int64_t samples)
{
    d_sizes_vary = d_sizes_vary || samples != d_usual_samples;
    d_same_size_run = samples == d_last_samples ? d_same_size_run + 1 : 1;
    d_last_samples = samples;
    if (d_usual_samples == 0 ||
        d_same_size_run >= (samples > d_usual_samples ? run_to_grow : run_to_shrink))
        d_usual_samples = samples;
}

} // namespace gr::gpudsp
