#pragma once

#include "io/udp/order.h"

#include <array>
#include <functional>

namespace gr::gpudsp {

/// Widens VITA 49's 4-bit count into a packet's number, and tells a step of the sender's clock from
/// lost or doubled packets.
class vita49_counter {
public:
    /// Packets in a row that seem doubled, and prove that the clock has stepped back instead.
    static constexpr size_t step_back_run = 4;

    using consumer = std::function<void(const udp_packet&)>;

    vita49_counter(int64_t sample_bytes, consumer pass_on);

    /// The packet's `number` is its count. `rate` is the context's.
    void offer(udp_packet packet, std::optional<double> rate);
    /// If so, an offer passes on no packet but its own.
    bool holds_nothing() const { return d_suspects.empty(); }

private:
    struct held_packet {
        udp_packet packet;
        std::vector<char> payload;
    };
    struct record {
        std::optional<uint64_t> number;
        uint64_t fingerprint = 0;
    };
    static constexpr int64_t history = udp_order::oldest_late;

    std::optional<double> elapsed(const udp_packet& from, const udp_packet& to) const;
    std::optional<double> stated_sample_period(const udp_packet& packet) const;
    std::optional<int64_t> step_by_time(const udp_packet& from, const udp_packet& to) const;
    int64_t step_between(const udp_packet& from, udp_packet& to);
    void learn_clock(const udp_packet& from, const udp_packet& to, int64_t step);
    bool had_time_to_lose(int64_t packets, const udp_packet& from, const udp_packet& to) const;

    bool has_seen(uint64_t number) const { return d_seen[number % history].number == number; }
    bool is_missing(uint64_t number) const;
    uint64_t fingerprint(const udp_packet& packet) const;

    bool extends_suspects(udp_packet packet);
    void hold(const udp_packet& packet);
    void release_suspects(bool follow_step);
    void pass_on(const udp_packet& packet);
    void pass_on_after_step(udp_packet packet);

    int64_t d_sample_bytes;
    consumer d_pass_on;
    std::optional<double> d_rate;

    udp_packet d_first{}, d_last{}; ///< without their data
    int64_t d_passed = 0;
    std::array<record, history> d_seen{};
    std::vector<held_packet> d_suspects; ///< doubles, unless their run grows long enough

    // A period is in the timestamps' unit: seconds, or counts.
    double d_measured_sample_period = 0, d_last_sample_period = 0;
    double d_counts_per_second = 0;
    bool d_trusts_times = true;
};

} // namespace gr::gpudsp
