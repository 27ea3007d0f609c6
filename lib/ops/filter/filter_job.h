#pragma once

#include "core/history.h"

namespace gr::gpudsp {

/// The direct form. Each of the `interpolation` phases has `length` taps, oldest sample first.
template <class S, class Tap>
struct direct_filter_job {
    stream_view<S> in;
    const Tap* taps;
    S* out;
    int64_t outputs, lanes, length, interpolation, decimation;
    int64_t start; ///< of the first output, at the interpolated rate

    GPUDSP_HD const S* samples_for(int64_t output) const
    {
        const int64_t at = start + output * decimation;
        return in.from(((interpolation == 1 ? at : at / interpolation) - length + 1) * lanes);
    }
    GPUDSP_HD const Tap* taps_for(int64_t output) const
    {
        return interpolation == 1 ? taps
                                  : taps + (start + output * decimation) % interpolation * length;
    }
};

template <class S, class Tap>
void run_cpu(const direct_filter_job<S, Tap>& job);
template <class S, class Tap>
void run_cuda(queue& on, const direct_filter_job<S, Tap>& job);

/// Overlap-save: each block of `size` samples gives its last `hop`, a multiple of the decimation.
template <class S>
struct fast_filter_job {
    stream_view<S> in;
    const cf32* response;
    S* out;
    int64_t items;
    int size, hop, decimation;

    GPUDSP_HD int64_t blocks() const { return divide_up(items, hop); }
    GPUDSP_HD static S sample(cf32 value)
    {
        if constexpr (is_complex<S>)
            return value;
        else
            return value.re;
    }
};

constexpr int small_fused_block = 1024, large_fused_block = 4096;

/// One pass, for one lane and a block of either size above.
template <class S>
void launch_fast_filter(queue& on, const fast_filter_job<S>& job, const cf32* roots);

} // namespace gr::gpudsp
