#pragma once

#include "core/history.h"
#include "core/unpack.h"
#include "core/window_sum.h"

#include <array>

namespace gr::gpudsp {

enum class frame_format { cf32, rf32, ci8, cu8, ci16 };
constexpr std::array frame_format_names{"cf32", "rf32", "ci8", "cu8", "ci16"}; // in that order

/// The windowed frames of a call. The window holds the samples' scale.
struct frame_source {
    stream_view<char> bytes;
    const float* window;
    frame_format format;
    int sample_bytes, taps;
    int64_t size, hop;
    int64_t start; ///< of frame 0, in samples; negative in the history

    GPUDSP_HD const char* frame(int64_t index) const
    {
        return bytes.from((start + index * hop) * sample_bytes);
    }
};

template <class C>
GPUDSP_HD cf32 unscaled(cx<C> sample)
{
    if constexpr (std::is_unsigned_v<C>)
        return {float(sample.re) - float(zero_level<C>), float(sample.im) - float(zero_level<C>)};
    else
        return {float(sample.re), float(sample.im)};
}
GPUDSP_HD cf32 unscaled(float sample) { return {sample, 0}; }

/// Adds, or holds the larger. Either way a NaN stays.
struct sum_or_hold {
    bool hold;
    template <class V>
    GPUDSP_HD V operator()(V a, V b) const
    {
        return !hold ? a + b : b > a || b != b ? b : a;
    }
};

/// The frames a piece that fill the GPU a whole number of times over, with few partial sums.
int64_t piece_rows_for(const window_split& frames, int64_t fft_size);

/// Writes one row of `partials` for each piece of `cut`: its frames' power spectra, combined.
void launch_spectra(queue& on, const frame_source& frames, const window_split& cut,
                    sum_or_hold combine, const cf32* roots, float* partials);

} // namespace gr::gpudsp
