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

struct emit_spectrum {
    float* out;
    int64_t size, bins;
    double scale;
    bool real_input, db;

    GPUDSP_HD void operator()(int64_t spectrum, int64_t bin, double total) const
    {
        store(spectrum, bin, float(total * scale));
    }
    GPUDSP_HD void store(int64_t spectrum, int64_t bin, float mean) const
    {
        constexpr float quietest = 1e-30f; // silence reads -300 dB, not minus infinity
        // A real tone puts half its amplitude in the mirror bin, which is not shown.
        const float level = real_input && bin > 0 && 2 * bin < size ? 4 * mean : mean;
        const int64_t shifted = bin + size / 2;
        const int64_t place = real_input ? bin : shifted < size ? shifted : shifted - size;
        if (place < bins)
            out[spectrum * bins + place] = db ? 10 * log10f(maximum(level, quietest)) : level;
    }
};

/// Real frames, taken two at a time from the start of each of the cut's segments.
struct frame_pairs {
    frame_source frames;
    window_split cut;

    GPUDSP_HD int64_t pair_of(int64_t frame) const
    {
        const int64_t later = frame - first_frames();
        return later < 0 ? frame / 2
                         : pairs_in(first_frames()) + later / cut.window * pairs_in(cut.window) +
                               later % cut.window / 2;
    }
    /// The last pair of a segment may have one frame.
    GPUDSP_HD row_range frames_of(int64_t pair) const
    {
        const int64_t later = pair - pairs_in(first_frames()), each = pairs_in(cut.window);
        const int64_t end = first_frames() + (later < 0 ? 0 : (later / each + 1) * cut.window);
        const int64_t begin = later < 0 ? 2 * pair : end - cut.window + later % each * 2;
        return {begin, minimum(begin + 2, minimum(end, cut.rows))};
    }
    GPUDSP_HD int64_t count() const { return cut.rows ? pair_of(cut.rows - 1) + 1 : 0; }

    static GPUDSP_HD int64_t pairs_in(int64_t frames) { return (frames + 1) / 2; }
    GPUDSP_HD int64_t first_frames() const { return cut.window - cut.filled; }
};

/// Sums each frame's windowed rows, where frames lie a row apart.
struct row_folding_job {
    static constexpr int threads = 256, run = 8; ///< of frames, for each thread

    frame_source frames;
    int64_t count;
    void* out; ///< cf32, or float for real frames
};

struct spectra_job {
    frame_source frames;
    window_split cut;
    int64_t pieces;
    const cf32* roots;
    const cf32* matrices; ///< the frames after the first of two passes
    float* partials;
    emit_spectrum emit; ///< instead of the partials, where nothing is averaged
};

} // namespace gr::gpudsp
