#pragma once

#include "core/history.h"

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

void run_cpu(const polyphase_job& job);
void run_cuda(queue& on, const polyphase_job& job);

/// Whether launch_channelizer can fold and transform in one pass.
bool channelizer_fuses(const device& on, int channels, int decimation);
void launch_channelizer(queue& on, const polyphase_job& job, const cf32* roots);

} // namespace gr::gpudsp
