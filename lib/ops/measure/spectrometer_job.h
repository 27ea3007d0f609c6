#pragma once

#include "core/stream_view.h"
#include "core/window_split.h"

namespace gr::gpudsp {

enum class frame_format { cf32, rf32, ci8, cu8, ci16 };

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
    constexpr float middle = 127.5f; // of cu8
    if constexpr (is_same_type<C, uint8_t>)
        return {float(sample.re) - middle, float(sample.im) - middle};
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

struct spectra_job {
    frame_source frames;
    window_split cut;
    int64_t pieces;
    const cf32* roots;
    const cf32* matrices; ///< the frames after the first of two passes
    float* partials;
};

} // namespace gr::gpudsp
