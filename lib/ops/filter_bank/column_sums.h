#pragma once

#include "core/support.h"

namespace gr::gpudsp {

/// The tuner bank's product, a matrix for each bin:
/// out[block][channel][bin] = sum over c of spectra[block][c][bin] * response[channel][c][bin]
struct column_sums_job {
    const cf32 *spectra, *response;
    cf32* out;
    int64_t blocks, channels, columns;
    int64_t bins; ///< a power of two, and at least 8
};

/// The blocks that share each load of the response.
constexpr int blocks_a_cpu_tile = 3, blocks_a_gpu_tile = 32;

void run_cpu(const column_sums_job& job);
void run_cuda(queue& on, const column_sums_job& job);

} // namespace gr::gpudsp
