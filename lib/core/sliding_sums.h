#pragma once

#include "base/scalar.h"

namespace gr::gpudsp {

/// sums[i] += weight(tap) * sample(i + tap), for each tap below `Taps`. Every weight and sample is
/// loaded once, which is what keeps a GPU's filter from waiting for its caches.
template <int Taps, class V, int Run, class Weight, class Sample>
GPUDSP_HD void add_sliding_sums(V (&sums)[Run], const Weight& weight, const Sample& sample)
{
    decltype(weight(0)) weights[Taps];
    GPUDSP_UNROLL
    for (int tap = 0; tap < Taps; tap++)
        weights[tap] = weight(tap);
    GPUDSP_UNROLL
    for (int row = 0; row < Run + Taps - 1; row++) {
        const V x = sample(row);
        GPUDSP_UNROLL
        for (int i = 0; i < Run; i++)
            if (row - i >= 0 && row - i < Taps)
                sums[i] = multiply_add(weights[row - i], x, sums[i]);
    }
}

} // namespace gr::gpudsp
