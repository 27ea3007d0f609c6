#pragma once

// The power squelch's ramps and tags. They follow from the samples at which the power crosses the
// threshold, which are few, so the host works them out.

#include <gnuradio/gpudsp/op.h>

#include <algorithm>

namespace gr::gpudsp {

/// Output n, from `start` on, is input n + dropped, times a raised cosine that has got to step
/// level + slope * (n - start) of its ramp.
struct envelope_piece {
    int64_t start, dropped;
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
        int64_t outputs = 0;
    };

    /// Samples to open or close; 0 for at once.
    int ramp = 0;
    /// Whether muted samples are dropped, instead of becoming zeros.
    bool drops = false;

    /// `crossings` are in order, and begin with sample 0.
    effects advance(const std::vector<crossing>& crossings, int64_t samples);
    /// The level at which samples pass unchanged.
    int full_level() const { return std::max(ramp, 1); }
    bool is_open() const { return d_phase == phase::open || d_phase == phase::opening; }
    void reset() { d_phase = phase::closed, d_level = 0; }

private:
    enum class phase { closed, opening, open, closing };

    phase d_phase = phase::closed;
    int d_level = 0;
    bool d_has_just_opened = false;
};

} // namespace gr::gpudsp
