#include "io/udp/order.h"

#include <algorithm>
#include <utility>

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;

constexpr double unexplained_gap_samples = 1 << 24;

} // namespace

udp_order::udp_order(int64_t sample_bytes, udp_counts& counts, consumer deliver)
    : d_sample_bytes(sample_bytes), d_counts(counts), d_deliver(std::move(deliver))
{
}

void udp_order::offer(const udp_packet& packet)
{
    if (d_accepted == 0)
        begin_at(packet.number);
    d_dropped += packet.dropped;
    const auto step = int64_t(packet.number - d_highest);
    // What the system has dropped is not worth waiting for.
    if (d_has_delivered && d_held.empty() && (step == 1 || step == packet.dropped + 1)) {
        accept(packet);
        return deliver(packet);
    }
    const bool is_near = step <= window && step >= -(d_has_delivered ? oldest_late : window);
    const bool has_passed = d_has_delivered && comes_before()(packet.number, d_next);
    if (!is_near || (has_passed && d_clock - d_last_heard >= silence_before_restart))
        consider_jump(packet);
    else if (has_passed)
        d_counts.discarded++;
    else
        hold(copy_of(packet));
}

void udp_order::note_wait(std::chrono::nanoseconds waited)
{
    d_clock += waited;
    const auto is_overdue = [&](const auto& each) {
        return d_clock - each.second.since >= patience;
    };
    while (std::any_of(d_held.begin(), d_held.end(), is_overdue))
        deliver_first_held();
    deliver_what_is_due();
}

int64_t udp_order::usual_samples() const
{
    std::vector<int64_t> sizes;
    sizes.reserve(d_held.size());
    for (const auto& each : d_held)
        sizes.push_back(each.second.packet.samples);
    std::sort(sizes.begin(), sizes.end());
    return sizes.at(sizes.size() / 2);
}

udp_order::held_packet udp_order::copy_of(const udp_packet& packet) const
{
    return {packet, {packet.data, packet.data + packet.samples * d_sample_bytes}, d_clock};
}

void udp_order::begin_at(uint64_t number)
{
    d_highest = number - 1;
    d_has_delivered = false;
    d_accepted = 0;
    d_largest = 1;
    d_began = std::chrono::steady_clock::now();
}

void udp_order::accept(const udp_packet& packet)
{
    d_accepted++;
    d_largest = std::max(d_largest, packet.samples);
    if (!comes_before()(d_highest, packet.number))
        return;
    d_highest = packet.number;
    d_last_heard = d_clock;
    d_dropped = 0;
    if (d_far) {
        d_counts.discarded++;
        d_far.reset();
    }
}

void udp_order::hold(held_packet copy)
{
    const uint64_t number = copy.packet.number;
    accept(copy.packet);
    if (!d_held.emplace(number, std::move(copy)).second)
        d_counts.discarded++;
    deliver_what_is_due();
}

void udp_order::consider_jump(const udp_packet& packet)
{
    const int64_t apart = d_far ? int64_t(packet.number - d_far->packet.number) : 0;
    std::optional<held_packet> earlier = std::exchange(d_far, std::nullopt);
    if (!earlier || apart == 0 || apart > window || apart < -window) {
        d_counts.discarded += earlier.has_value();
        d_far = copy_of(packet);
        return;
    }
    const uint64_t first = apart < 0 ? packet.number : earlier->packet.number;
    const auto lost = int64_t(first - d_highest - 1);
    const bool is_gap = lost >= 0 && double(lost) <= longest_gap();
    if (!is_gap && !d_has_delivered && d_held.size() == 1) { // a stray came first
        d_counts.discarded++;
        d_held.clear();
    }
    while (!d_held.empty())
        deliver_first_held();
    if (!is_gap)
        begin_at(first);
    earlier->since = d_clock;
    hold(std::move(*earlier));
    hold(copy_of(packet));
}

/// In packets. Beyond a fixed amount, the header's word is not enough: the system must have dropped
/// them, or the silence must have been about as long as they take.
double udp_order::longest_gap() const
{
    const std::chrono::duration<double> age = std::chrono::steady_clock::now() - d_began + 1us;
    return unexplained_gap_samples / double(d_largest) + double(d_dropped) +
           2 * double(d_accepted) * ((d_clock - d_last_heard) / age);
}

void udp_order::deliver(const udp_packet& packet)
{
    const bool begins = !std::exchange(d_has_delivered, true);
    d_deliver(packet, begins ? 0 : int64_t(packet.number - d_next), begins);
    d_next = packet.number + 1;
}

void udp_order::deliver_first_held()
{
    held_packet& first = d_held.begin()->second;
    first.packet.data = first.payload.data();
    deliver(first.packet);
    d_held.erase(d_held.begin());
}

void udp_order::deliver_what_is_due()
{
    while (!d_held.empty()) {
        const uint64_t first = d_held.begin()->first;
        if (!(d_has_delivered && first == d_next) && int64_t(d_highest - first) < window)
            return;
        deliver_first_held();
    }
}

} // namespace gr::gpudsp
