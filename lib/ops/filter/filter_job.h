#pragma once

#include "core/history.h"
#include "ops/filter/band.h"

namespace gr::gpudsp {

/// The direct form. Each of the `interpolation` phases has `length` taps, oldest sample first.
template <class S, class Tap>
struct direct_filter_job {
    /// If it slides(), this many rows of `decimation` zeros follow the taps.
    static constexpr int padding_rows = 8;

    stream_view<S> in;
    const Tap* taps;
    S* out;
    int64_t outputs, lanes, length, interpolation, decimation;
    int64_t start; ///< of the first output, at the interpolated rate
    int64_t items, outputs_before;
    band_shape band;
    const Tap* banded_taps;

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

/// Whether a GPU slides runs of outputs down columns. That takes a few taps in each column, and
/// lanes or columns for the threads of a warp.
inline bool slides(int64_t interpolation, int64_t decimation, int64_t length, int64_t lanes)
{
    constexpr int64_t few_rows = 4;
    return interpolation == 1 && length >= few_rows * decimation &&
           (lanes > 1 || decimation >= warp);
}

template <class S, class Tap>
void run_cpu(const direct_filter_job<S, Tap>& job);
template <class S, class Tap>
void run_cuda(queue& on, const direct_filter_job<S, Tap>& job);

/// An uneven block is computed again directly for up to this many taps. The cost grows with their
/// square, and here is tens of milliseconds on a large GPU. A longer filter uses double precision.
constexpr int64_t longest_redone_filter = 1 << 17;

/// Overlap-save: each block of `size` samples gives its last `hop`, a multiple of the decimation.
template <class S>
struct fast_filter_job {
    stream_view<S> in;
    S* out;
    int64_t items;
    int size, hop, decimation;

    GPUDSP_HD int64_t blocks() const { return divide_up(items, hop); }
    template <class T>
    GPUDSP_HD static S sample(cx<T> value)
    {
        if constexpr (is_complex<S>)
            return {float(value.re), float(value.im)};
        else
            return float(value.re);
    }
};

} // namespace gr::gpudsp
