#include "io/udp/chdr_stream.h"

#include "io/udp/order.h"

#include <cmath>
#include <utility>

namespace gr::gpudsp {
namespace {

bool has_ticks(const udp_packet& packet)
{
    return packet.stamp.unit == udp_timestamp::fraction_unit::ticks;
}

double ticks_between(const udp_packet& from, const udp_packet& to)
{
    return double(int64_t(to.stamp.fraction - from.stamp.fraction));
}

/// The shortest step that the counts allow.
int64_t step_by_count(const udp_packet& from, const udp_packet& to, int count_bits)
{
    return int64_t((to.number - from.number) << (64 - count_bits)) >> (64 - count_bits);
}

} // namespace

uint64_t chdr_stream::number_for(udp_packet packet, int count_bits)
{
    if (d_far && std::abs(step_by_count(*d_far, packet, count_bits)) <= udp_order::window)
        d_arrived = d_far;
    d_far.reset();
    int64_t step = 0;
    if (d_arrived) {
        step = step_between(*d_arrived, packet, count_bits);
        packet.number = d_arrived->number + step;
        if (step == 1)
            learn_tick_rate(*d_arrived, packet);
    }
    (std::abs(step) > udp_order::window ? d_far : d_arrived) = packet;
    return packet.number;
}

/// The count gives the step, and timestamps that agree with it say how often it has wrapped.
int64_t chdr_stream::step_between(const udp_packet& from, const udp_packet& to,
                                  int count_bits) const
{
    const int64_t by_count = step_by_count(from, to, count_bits), wrap = int64_t(1) << count_bits;
    const std::optional<double> samples = samples_between(from, to);
    if (!samples || (by_count == 1 && to.dropped == 0)) // even if the radio's clock was set
        return by_count;
    const double by_time = *samples / double(from.samples);
    const double wraps = std::round((by_time - double(by_count)) / double(wrap));
    const double step = double(by_count) + wraps * double(wrap);
    constexpr double max_step = 0x1p53; // beyond it, a double holds no count
    if (std::abs(by_time - step) < 1 && std::abs(step) < max_step)
        return int64_t(step);
    // A far count that the time does not bear out is a new stream's. A step back restarts the
    // order, where one forward would be filled with zeros.
    return std::abs(by_count) > udp_order::window ? by_count - 2 * wrap : by_count;
}

std::optional<double> chdr_stream::samples_between(const udp_packet& from,
                                                   const udp_packet& to) const
{
    if (!has_ticks(from) || !has_ticks(to) || d_ticks_per_sample <= 0)
        return {};
    return ticks_between(from, to) / d_ticks_per_sample;
}

/// It takes two pairs in a row that agree, since one may span a jump.
void chdr_stream::learn_tick_rate(const udp_packet& from, const udp_packet& to)
{
    if (!has_ticks(from) || !has_ticks(to))
        return;
    const double measured = ticks_between(from, to) / double(from.samples);
    if (measured == std::exchange(d_last_ticks_per_sample, measured))
        d_ticks_per_sample = measured;
}

std::optional<double> chdr_stream::samples_before(const udp_packet& packet) const
{
    const auto between = d_tagged ? samples_between(*d_tagged, packet) : std::nullopt;
    if (!d_tagged || !between)
        return {};
    return *between - double(d_tagged->samples);
}

void chdr_stream::tag(const udp_packet& packet, bool follows_break, udp_ring& ring)
{
    if (has_ticks(packet) && (follows_break || std::abs(samples_before(packet).value_or(0)) >= 1))
        ring.add_tag({0, "chdr_ticks", int64_t(packet.stamp.fraction)});
    d_tagged = packet;
}

} // namespace gr::gpudsp
