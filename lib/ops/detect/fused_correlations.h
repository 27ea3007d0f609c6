#pragma once

#include "fft/compiled_fft.h"
#include "ops/detect/search_job.h"

namespace gr::gpudsp {

/// Does a correlation_job in one compiled kernel.
class fused_correlations {
public:
    /// Null if a frame of this length does not fit a thread block, or there is no compiler.
    static std::unique_ptr<fused_correlations> make(const op& owner, int64_t length);
    static kernel_recipe recipe(const fft_plan& plan, int shared_bytes);
    fused_correlations(const op& owner, const fft_plan& plan, int shared_bytes);

    /// `is_whole` if the job has all of the shifts.
    void run(correlation_job job, bool is_whole) const;

private:
    int fastest_group(correlation_job job) const;

    const op& d_owner;
    fft_plan d_plan;
    device_array<cf32> d_roots;
    const compiled_kernel* d_kernel;
};

} // namespace gr::gpudsp
