#pragma once

// The power squelch's ramps and tags. They follow from the samples at which the power crosses the
// threshold, which are few, so the host works them out.

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

/// From `start` on, the envelope is a raised cosine at level + slope * (sample - start), of `ramp`.
struct envelope_piece {
    int64_t start;
    int level, slope;
};

class squelch_gate {
public:
    /// From `sample` on, the power is at or over the threshold, or under it.
    struct crossing {
        int64_t sample;
        bool is_loud;
    };
    struct effects {
        std::vector<envelope_piece> envelope;
        std::vector<op_tag> tags;
    };

    /// Samples to open or close; 0 for at once.
    int ramp = 0;

    /// `crossings` are in order, and begin with sample 0.
    effects advance(const std::vector<crossing>& crossings, int64_t samples);
    bool is_open() const { return d_phase == phase::open || d_phase == phase::opening; }
    void reset() { d_phase = phase::closed, d_level = 0; }

private:
    enum class phase { closed, opening, open, closing };

    phase d_phase = phase::closed;
    int d_level = 0;
    bool d_has_just_opened = false;
};

} // namespace gr::gpudsp
