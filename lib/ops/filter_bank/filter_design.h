#pragma once

#include <cstdint>
#include <vector>

namespace gr::gpudsp {

/// The channelizer's default filter: 12 taps a branch, 6 dB down at a channel's edge, and
/// 80 dB down from 0.72 channels off its centre.
std::vector<float> analysis_filter(int64_t channels);

/// Flat wherever analysis_filter passes anything, as far as `decimation` leaves room.
std::vector<float> synthesis_filter(int64_t channels, int64_t decimation);

} // namespace gr::gpudsp
