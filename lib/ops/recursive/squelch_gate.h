#pragma once

// The power squelch's ramps and tags. The host works them out from one bit for each sample, which
// says whether the power is at or over the threshold.

#include <gnuradio/gpudsp/op.h>

#include <algorithm>

namespace gr::gpudsp {

/// Output n, from `start` on, is input n + dropped, times a raised cosine that has got to step
/// level + slope * (n - start) of its ramp, or to one of its ends.
struct envelope_piece {
    int start, dropped, level, slope;
};

class squelch_gate {
public:
    using loud_bits = uint64_t; ///< the first sample's is the lowest
    static constexpr int samples_in_word = 64;

    /// Samples to open or close; 0 for at once.
    int ramp = 0;
    /// Whether muted samples are dropped, instead of becoming zeros.
    bool drops = false;

    // What the last advance() gave.
    std::vector<envelope_piece> envelope;
    std::vector<op_tag> tags;
    int outputs = 0;

    void advance(const std::vector<loud_bits>& loud, int samples, bool makes_tags);
    /// The level at which samples pass unchanged.
    int full_level() const { return std::max(ramp, 1); }
    bool is_open() const { return d_phase == phase::open || d_phase == phase::opening; }
    /// Whether each output is its own input if that is loud, and else zero.
    bool follows_loudness() const
    {
        return ramp == 0 && !drops && (d_phase == phase::open || d_phase == phase::closed);
    }
    void settle(bool is_open)
    {
        d_phase = is_open ? phase::open : phase::closed;
        d_level = is_open ? ramp : 0;
        d_has_just_opened = false;
    }

private:
    enum class phase { closed, opening, open, closing };

    phase d_phase = phase::closed;
    int d_level = 0;
    bool d_has_just_opened = false;
};

} // namespace gr::gpudsp
