#include "io/udp/vita49_counter.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace gr::gpudsp {
namespace {

using unit = udp_timestamp::fraction_unit;
using seconds = std::chrono::duration<double>;

constexpr int64_t wrap = 16;
constexpr int64_t max_behind_by_count = 4; // loss is commoner than lateness, so 11 count as ahead
constexpr double max_step = 1e12;          // packets; a double still resolves a part of one

/// In packets: the jitter of a radio's timestamps and its clock's drift, up to half a packet.
double tolerance(double step) { return std::min(0.1 + 1e-3 * std::abs(step), 0.5); }

/// In seconds. Switches and schedulers can hide a shorter outage, by delivering what they had
/// queued. Within the reorder window, an early packet looks like one too.
double min_visible_outage(int64_t packets) { return packets <= udp_order::window ? 0.1 : 0.01; }

int64_t count_ahead(const udp_packet& from, const udp_packet& to)
{
    return int64_t((to.number - from.number) % wrap);
}

} // namespace

vita49_counter::vita49_counter(int64_t sample_bytes, consumer pass_on)
    : d_sample_bytes(sample_bytes), d_pass_on(std::move(pass_on))
{
}

void vita49_counter::offer(udp_packet packet, std::optional<double> rate)
{
    d_rate = rate;
    if (d_passed == 0)
        return pass_on(d_first = packet);
    if (extends_suspects(packet))
        return;
    release_suspects(false);
    const int64_t step = step_between(d_last, packet);
    packet.number = d_last.number + step;
    // The count goes on by one while the time says otherwise: only then may the clock have stepped
    // by whole wraps of the count.
    if (step == 1 || count_ahead(d_last, packet) != 1)
        return pass_on(packet);
    if (step > 1) {
        const bool is_in_place =
            has_seen(packet.number - 1) || had_time_to_lose(step - 1, d_last, packet);
        return is_in_place ? pass_on(packet) : pass_on_after_step(packet);
    }
    if (is_missing(packet.number) || has_seen(d_last.number + 1))
        return pass_on(packet);
    if (has_seen(packet.number) &&
        d_seen[packet.number % history].fingerprint != fingerprint(packet))
        return pass_on_after_step(packet);
    hold(packet);
}

/// In the timestamps' unit. A count of samples begins again each second.
std::optional<double> vita49_counter::elapsed(const udp_packet& from, const udp_packet& to) const
{
    if (to.stamp.unit == unit::none || to.stamp.unit != from.stamp.unit)
        return {};
    const auto whole = double(int64_t(to.stamp.seconds - from.stamp.seconds));
    const auto part = double(int64_t(to.stamp.fraction - from.stamp.fraction));
    if (to.stamp.unit == unit::picoseconds)
        return whole + part * 1e-12;
    return to.stamp.unit == unit::samples ? whole * d_rate.value_or(d_counts_per_second) + part
                                          : part;
}

std::optional<double> vita49_counter::stated_sample_period(const udp_packet& packet) const
{
    if (packet.stamp.unit != unit::picoseconds)
        return 1;
    return d_rate ? std::optional(1 / *d_rate) : std::nullopt;
}

/// Empty unless the timestamps agree with the count.
std::optional<int64_t> vita49_counter::step_by_time(const udp_packet& from,
                                                    const udp_packet& to) const
{
    const std::optional<double> time = elapsed(from, to);
    const double sample_period = d_measured_sample_period > 0
                                     ? d_measured_sample_period
                                     : stated_sample_period(to).value_or(0);
    const double period = sample_period * double(from.samples);
    if (!time || std::abs(*time) >= max_step * period)
        return {};
    const double estimate = *time / period;
    const int64_t ahead = count_ahead(from, to);
    const int64_t step = ahead + wrap * std::llround((estimate - double(ahead)) / wrap);
    if (std::abs(estimate - double(step)) >= tolerance(estimate))
        return {};
    return step;
}

/// Radios' timestamps stray by parts of a sample, and some senders' by far more. So the count
/// gives the step, and timestamps that have agreed with it only say how often it has wrapped.
int64_t vita49_counter::step_between(const udp_packet& from, udp_packet& to)
{
    const int64_t ahead = count_ahead(from, to);
    const int64_t by_count = ahead < wrap - max_behind_by_count ? ahead : ahead - wrap;
    const std::optional<double> time = elapsed(from, to);
    if (!time)
        return by_count;
    const std::optional<int64_t> by_time = step_by_time(from, to);
    if (by_time && (d_trusts_times || *by_time == by_count)) {
        d_trusts_times = true;
        d_last_sample_period = 0;
        return *by_time;
    }
    to.follows_clock_step = std::exchange(d_trusts_times, false) && d_measured_sample_period > 0;
    const bool is_later = std::pair(to.stamp.seconds, to.stamp.fraction) >
                          std::pair(from.stamp.seconds, from.stamp.fraction);
    const int64_t step = !is_later ? by_count : ahead == 0 ? wrap : ahead;
    if (step != 0)
        learn_clock(from, to, step);
    return step;
}

void vita49_counter::learn_clock(const udp_packet& from, const udp_packet& to, int64_t step)
{
    const auto samples = double(step * from.samples);
    if (!d_rate && to.stamp.unit == unit::samples && step == 1 &&
        to.stamp.seconds == from.stamp.seconds + 1) {
        const double counts = samples - double(int64_t(to.stamp.fraction - from.stamp.fraction));
        d_counts_per_second = std::max(counts, 0.0);
        d_trusts_times = true;
        return;
    }
    // It takes two periods in a row that agree, since one may span a step.
    const double period = elapsed(from, to).value_or(0) / samples;
    const double before = std::exchange(d_last_sample_period, period);
    if (std::abs(period - before) >= tolerance(1) * period)
        return;
    const double stated = stated_sample_period(to).value_or(0);
    d_measured_sample_period = std::abs(period - stated) < tolerance(1) * period ? 0 : period;
    d_trusts_times = true;
}

/// Lost packets leave a silence, of at least half the time that they take. A step leaves none.
bool vita49_counter::had_time_to_lose(int64_t packets, const udp_packet& from,
                                      const udp_packet& to) const
{
    const double age = seconds(from.arrival_time - d_first.arrival_time).count();
    double outage = double(packets) * age / double(d_passed);
    // The stream's age includes its pauses, and the timestamps' word suits only a paced sender.
    if (to.stamp.unit == unit::picoseconds)
        outage = std::min(outage, elapsed(from, to).value_or(outage));
    else if (d_rate)
        outage = std::min(outage, double(packets * from.samples) / *d_rate);
    return to.dropped > 0 || outage < min_visible_outage(packets) ||
           seconds(to.arrival_time - from.arrival_time).count() > outage / 2;
}

bool vita49_counter::is_missing(uint64_t number) const
{
    return !has_seen(number) && int64_t(d_last.number - number) < history &&
           int64_t(number - d_first.number) > 0;
}

/// Of the payload's ends, which is enough to tell a double from new samples of a real signal.
uint64_t vita49_counter::fingerprint(const udp_packet& packet) const
{
    const size_t bytes = packet.samples * d_sample_bytes, part = std::min(bytes, sizeof(uint64_t));
    uint64_t head = 0, tail = 0;
    std::memcpy(&head, packet.data, part);
    std::memcpy(&tail, packet.data + bytes - part, part);
    return 3 * head + tail; // unlike XOR, equal ends do not cancel
}

bool vita49_counter::extends_suspects(udp_packet packet)
{
    if (d_suspects.empty() || step_by_time(d_suspects.back().packet, packet) != 1)
        return false;
    packet.number = d_suspects.back().packet.number + 1;
    hold(packet);
    if (d_suspects.size() == step_back_run)
        release_suspects(true);
    return true;
}

void vita49_counter::hold(const udp_packet& packet)
{
    d_suspects.push_back({packet, {packet.data, packet.data + packet.samples * d_sample_bytes}});
}

void vita49_counter::release_suspects(bool follow_step)
{
    for (held_packet& each : d_suspects) {
        each.packet.data = each.payload.data();
        each.packet.follows_clock_step = follow_step && &each == d_suspects.data();
        if (follow_step)
            each.packet.number = d_last.number + 1;
        pass_on(each.packet);
    }
    d_suspects.clear();
}

void vita49_counter::pass_on(const udp_packet& packet)
{
    d_seen[packet.number % history] = {packet.number, fingerprint(packet)};
    // Without a time, the highest so far is the best guide to the next.
    if (d_passed == 0 || packet.stamp.unit != unit::none ||
        int64_t(packet.number - d_last.number) > 0)
        d_last = packet;
    d_passed++;
    d_pass_on(packet);
}

void vita49_counter::pass_on_after_step(udp_packet packet)
{
    packet.number = d_last.number + 1;
    packet.follows_clock_step = true;
    pass_on(packet);
}

} // namespace gr::gpudsp
