#pragma once

#include "fft/fft_job.h"
#include "fusion/map_chain.h"

namespace gr::gpudsp {

struct row_fft_job {
    fft_job<float> arrays;
    const cf32* roots;
    int64_t resident_rows; ///< how many the GPU holds at once
    map_chain maps;
};

struct transposing_fft_job {
    fft_job<float> arrays;
    const cf32* roots;
    int height; ///< of a matrix
    map_chain maps;
};

struct chirp_fft_job {
    fft_job<float> arrays;
    const cf32 *roots, *chirp, *response;
    int length;
    map_chain maps;
};

/// Between two passes, a matrix lies in strips of so many columns. Then a warp touches whole lines
/// of the cache, whether it goes down columns or along rows.
GPUDSP_HD constexpr int strip_width(int width) { return width % 4 == 0 ? 4 : width; }

/// The first of two passes. Its `Source` gives the arrays' samples.
template <class Source>
struct down_pass_job {
    Source source;
    const cf32* roots;
    cf32* out;
};

struct across_pass_job {
    const cf32 *in, *roots;
    fft_job<float> arrays; ///< for its output
    map_chain maps;
};

} // namespace gr::gpudsp
