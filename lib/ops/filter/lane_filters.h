#pragma once

#include "ops/filter/filter_job.h"

namespace gr::gpudsp {

/// Each lane's own taps are computed directly, and a thread takes all of them.
constexpr int64_t max_lane_taps = 1 << 16;

/// The direct form, where each lane has taps of its own. The job's taps lie by phase, then by age
/// with the oldest sample's first, and then by lane.
template <class S, class Tap>
void enqueue_lane_filters(const op& owner, const direct_filter_job<S, Tap>& job);

} // namespace gr::gpudsp
