#include "io/udp/vita49_stream.h"

#include "base/notify.h"
#include "base/text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gr::gpudsp {
namespace {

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

bool vita49_stream::includes(const vita49_header& header)
{
    if (!d_stream)
        d_stream = header.stream;
    if (!header.stream || !d_stream || *header.stream == *d_stream)
        return true;
    if (!std::exchange(d_has_named_other, true))
        notify(text("udp_source: following VITA 49 stream ", *d_stream, ", and discarding stream ",
                    *header.stream, " and any others; send each to a port of its own"));
    return false;
}

std::optional<op_time> vita49_stream::time_of(const vita49_header& header) const
{
    using unit = vita49_header::fraction_unit;
    const double per_second = header.unit == unit::picoseconds ? 1e12
                              : header.unit == unit::samples   ? d_newest.rate.value_or(0)
                                                               : 0;
    if (per_second < 1)
        return {};
    return later({header.seconds.value_or(0), 0}, double(header.fraction) / per_second);
}

uint64_t vita49_stream::number_for(int count, const udp_packet& packet)
{
    const uint64_t number = (d_arrived ? d_arrived->number : count) + step_to(count, packet);
    // Without a time, the highest so far is the best guide to the next.
    if (!d_arrived || packet.time || int64_t(number - d_arrived->number) > 0) {
        d_arrived = packet;
        d_arrived->number = number;
    }
    return number;
}

/// Radios' timestamps stray by parts of a sample, and some senders' by far more. So the count
/// gives the step, and timestamps that have agreed with it only say how often it has wrapped.
int64_t vita49_stream::step_to(int count, const udp_packet& packet)
{
    if (!d_arrived)
        return 0;
    const auto ahead = int64_t((count - d_arrived->number) % 16);
    const int64_t by_count = ahead < 12 ? ahead : ahead - 16;
    if (!packet.time || !d_arrived->time)
        return by_count;
    const double elapsed = seconds_between(*d_arrived->time, *packet.time);
    const double period =
        d_newest.rate ? double(d_arrived->samples) / *d_newest.rate : d_measured_period;
    if (period > 0 && std::abs(elapsed) < 1e12 * period) {
        const double estimate = elapsed / period;
        const int64_t step = ahead + 16 * std::llround((estimate - double(ahead)) / 16);
        const double tolerance = std::min(0.1 + 1e-3 * std::abs(estimate), 0.5);
        if (std::abs(estimate - double(step)) < tolerance && (d_trusts_times || step == by_count)) {
            d_trusts_times = true;
            return step;
        }
    }
    d_trusts_times = false;
    const int64_t step = elapsed > 0 ? (ahead + 15) % 16 + 1 : by_count;
    if (step != 0)
        d_measured_period = elapsed / double(step);
    return step;
}

void vita49_stream::note_context(const vita49_context& context, const std::optional<op_time>& time,
                                 uint64_t arrival)
{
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
    if (!d_tagged || !d_tagged->time || !packet.time || !d_current.rate)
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

void vita49_stream::tag(const udp_packet& packet, bool follows_break, udp_ring& ring)
{
    const bool has_slipped =
        std::abs(samples_before(packet).value_or(0)) > 1 + double(packet.samples) / 16;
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
