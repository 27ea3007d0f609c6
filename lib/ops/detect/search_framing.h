#pragma once

// What the template search's kernels share: its samples, how they are cut, and its results.

#include "ops/detect/search_job.h"

namespace gr::gpudsp {

/// The samples that were held back, then a call's, then zeros.
struct joined_samples {
    const cf32 *held, *fresh;
    int64_t held_count, count; ///< the latter in all

    GPUDSP_HD cf32 operator[](int64_t index) const
    {
        return index < held_count ? held[index]
               : index < count    ? fresh[index - held_count]
                                  : cf32{};
    }
};

/// How a stream is cut. Each frame gives the map's next `hop` delays, in cells.
struct search_framing {
    int64_t template_length, length, hop, cell;
    bool is_periodic;

    static search_framing of(int64_t template_length, bool is_periodic);
    GPUDSP_HD int64_t cells() const { return hop / cell; }
};

/// The best point of a cell, over all shifts.
struct cell_peak {
    map_point point;
    float level; ///< as a ratio; 0 below the threshold, and NaN if the frame is not finite
};

} // namespace gr::gpudsp
