#pragma once

#include "core/stream_view.h"
#include "fusion/map_chain.h"

namespace gr::gpudsp {

/// Folds a stream into the frames whose FFTs are a channelizer's outputs. Frame t is the last
/// `depth` rows of `channels` samples up to its own last one, weighted, summed by column, and
/// rotated so that every channel's phase runs on from frame to frame.
struct polyphase_job {
    static constexpr int run = 8;         ///< frames that one GPU thread folds together
    static constexpr int depth_group = 4; ///< depth is a multiple of this

    stream_view<cf32> in;
    const float* reversed_taps;
    cf32* out;
    int64_t frames;
    int64_t start; ///< of frame 0's first row; negative in the history
    int channels, decimation, depth;
    int rotation; ///< of frame 0

    GPUDSP_HD int rotation_of(int64_t frame) const
    {
        return int((rotation + frame * decimation) % channels);
    }
};

/// Folds, transforms and selects in one pass.
struct channelizer_job {
    polyphase_job bank;
    const cf32* roots;
    const int64_t* select; ///< null for all
    int64_t kept;
    map_chain maps;
    demodulation demodulated;
};

} // namespace gr::gpudsp
