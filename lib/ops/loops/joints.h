#pragma once

// Where stretches of a loop's path meet. Around a guess, a stretch's end is a linear function of
// its start. So the corrections that close all the gaps between stretches follow from one scan.

#include "ops/loops/loop.h"

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

/// How a stretch's end answers a change of its start.
struct stretch_slopes {
    loop_offset by_phase, by_rate;

    GPUDSP_HD loop_offset times(loop_offset change) const
    {
        return {by_phase.phase * change.phase + by_rate.phase * change.rate,
                by_phase.rate * change.phase + by_rate.rate * change.rate};
    }
};

/// Of a stretch's start.
struct joint {
    stretch_slopes before; ///< of the stretch that ends here
    state_gap gap;         ///< from this start to that end
    bool follows_a_move;   ///< that stretch has run from a new start
};

class joint_scan {
public:
    explicit joint_scan(const op& owner);
    ~joint_scan();
    /// For each joint, the gap from its start to the true path. It lasts until the next call.
    const state_gap* corrections(const joint* joints, int64_t count, float shift_gain);

private:
    struct parts;
    std::unique_ptr<parts> d_parts;
};

} // namespace gr::gpudsp
