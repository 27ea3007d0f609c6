#include "io/udp/vita49_stream.h"

#include <algorithm>
#include <cmath>

namespace gr::gpudsp {
namespace {

using unit = udp_timestamp::fraction_unit;

constexpr size_t max_waiting_changes = 256;
constexpr double longest_notice = 1; // seconds by which a context packet may precede its change

double seconds_between(const op_time& from, const op_time& to)
{
    return double(int64_t(to.first - from.first)) + (to.second - from.second);
}

op_time later(const op_time& time, double seconds)
{
    const double sum = time.second + seconds, whole = std::floor(sum);
    return {time.first + uint64_t(whole), sum - whole};
}

} // namespace

std::optional<op_time> vita49_stream::time_of(const udp_timestamp& stamp) const
{
    const double per_second = stamp.unit == unit::picoseconds ? 1e12
                              : stamp.unit == unit::samples   ? d_newest.rate.value_or(0)
                                                              : 0;
    if (per_second < 1)
        return {};
    return later({stamp.seconds, 0}, double(stamp.fraction) / per_second);
}

void vita49_stream::note_context(const vita49_context& context, const udp_timestamp& stamp,
                                 uint64_t arrival)
{
    const std::optional<op_time> time = time_of(stamp);
    const change next{context.rate ? context.rate : d_newest.rate,
                      context.frequency ? context.frequency : d_newest.frequency, time, arrival};
    if (next.rate == d_newest.rate && next.frequency == d_newest.frequency)
        return;
    if (d_changes.size() == max_waiting_changes)
        d_changes.pop_back();
    d_changes.push_back(d_newest = next);
}

std::optional<double> vita49_stream::samples_before(const udp_packet& packet) const
{
    if (!d_tagged)
        return {};
    const udp_timestamp &from = d_tagged->stamp, &to = packet.stamp;
    if (from.unit == unit::samples && to.unit == unit::samples && from.seconds == to.seconds)
        return double(int64_t(to.fraction - from.fraction)) - double(d_tagged->samples);
    if (!d_tagged->time || !packet.time || !d_current.rate)
        return {};
    return seconds_between(*d_tagged->time, *packet.time) * *d_current.rate -
           double(d_tagged->samples);
}

/// Empty if the change comes after this packet.
std::optional<int64_t> vita49_stream::offset_of(const change& next, const udp_packet& packet) const
{
    if (!d_current.rate && !d_current.frequency) // the first describes the stream so far too
        return 0;
    if (packet.arrival < next.arrival)
        return {};
    const double lead = next.time && packet.time ? seconds_between(*packet.time, *next.time) : 0;
    if (lead <= 0 || lead > longest_notice)
        return 0;
    const int64_t offset = std::llround(lead * d_current.rate.value_or(0));
    return offset < packet.samples ? std::optional(offset) : std::nullopt;
}

void vita49_stream::tag(udp_packet packet, bool follows_break, udp_ring& ring)
{
    if (!packet.time) // a count of samples that came before the rate did
        packet.time = time_of(packet.stamp);
    // Less than a sample and a sixteenth of a packet is a timestamp's jitter.
    const std::optional<double> slip = samples_before(packet);
    const bool has_slipped =
        slip ? std::abs(*slip) > 1 + double(packet.samples) / 16 : packet.follows_clock_step;
    int64_t last_offset = -1; // of an rx_time tag
    if (packet.time && (follows_break || has_slipped))
        ring.add_tag({last_offset = 0, "rx_time", *packet.time});
    for (; !d_changes.empty(); d_changes.pop_front()) {
        const change& next = d_changes.front();
        const std::optional<int64_t> due = offset_of(next, packet);
        if (!due)
            break;
        const int64_t offset = std::max(*due, last_offset);
        const double into_packet = d_current.rate ? double(offset) / *d_current.rate : 0;
        const auto time = packet.time ? later(*packet.time, into_packet) : next.time;
        if (time && offset > last_offset)
            ring.add_tag({offset, "rx_time", *time});
        if (next.rate && next.rate != d_current.rate)
            ring.add_tag({offset, "rx_rate", *next.rate});
        if (next.frequency && next.frequency != d_current.frequency)
            ring.add_tag({offset, "rx_freq", *next.frequency});
        last_offset = offset;
        d_current = next;
    }
    d_tagged = packet;
}

} // namespace gr::gpudsp
