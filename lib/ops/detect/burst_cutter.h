#pragma once

#include "ops/detect/held_samples.h"

namespace gr::gpudsp {

/// Moves a stretch of held samples to 0 Hz, and decimates it.
class burst_cutter {
public:
    explicit burst_cutter(const op& owner) : d_owner(owner) {}

    /// `centre` is in cycles a sample. It waits for the result.
    std::vector<std::complex<float>> cut(const held_samples::view& from, int64_t first,
                                         int64_t samples, double centre, int64_t decimation);

private:
    const op& d_owner;
    device_array<cf32> d_taps, d_cut;
};

} // namespace gr::gpudsp
