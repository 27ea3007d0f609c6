// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// Receives UDP packets at `address`, which is this machine's, and unpacks their samples to complex
/// or real floats.
/// `header` is "none"; "sequence" or "sequence_size" for the stock UDP sink's two headers;
/// "vita49", whose context becomes rx_rate, rx_freq and rx_time tags; or "chdr", "chdr128",
/// "chdr256" or "chdr512" for a USRP's. `stream_id` chooses a VITA 49 or CHDR stream, and -1
/// follows the first one seen. `format` is a type such as ci16, ci12, cu8 or cf32. It has the
/// header's byte order, or is little-endian without one, unless it ends in _le or _be. Lost packets
/// become zeros and a udp_gap tag.
class GPUDSP_API udp_source : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<udp_source>;
    static sptr make(
        const std::string& address, int port, const std::string& format,
        const std::string& header = "none", int64_t stream_id = -1, const std::string& device = "");
    /// The one that the system chose, if `port` was 0.
    int port() const;
    /// Datagrams of every kind.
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
