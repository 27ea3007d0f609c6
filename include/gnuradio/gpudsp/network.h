// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// Receives UDP packets at `address`, which is this machine's, and unpacks their samples to complex
/// or real floats.
/// `header` is "none", "sequence" for the stock UDP sink's 64-bit counter, or "vita49", whose
/// context becomes rx_rate, rx_freq and rx_time tags. `format` is a type such as ci16, ci12, cu8 or
/// cf32. It is big-endian in VITA 49 and otherwise little-endian, unless it ends in _le or _be.
/// Lost packets become zeros and a udp_gap tag.
class GPUDSP_API udp_source : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<udp_source>;
    static sptr make(
        const std::string& address, int port, const std::string& format,
        const std::string& header = "none", const std::string& device = "");
    /// The one that the system chose, if `port` was 0.
    int port() const;
    /// Of every kind.
    int64_t received_packets() const;
    /// Those that zeros stand for.
    int64_t lost_packets() const;
    /// The zeros in all gaps.
    int64_t lost_samples() const;
    /// With a bad header, no samples, or part of a sample.
    int64_t malformed_packets() const;
    /// Doubled, too late, stray, or of another stream.
    int64_t discarded_packets() const;
    /// Jumps of the counter that were not filled.
    int64_t restarts() const;
};

} // namespace gr::gpudsp
