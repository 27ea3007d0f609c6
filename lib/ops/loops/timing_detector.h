#pragma once

// The timing error detectors of GNU Radio's symbol_sync.

#include "core/checks.h"
#include "ops/constellations/slicer.h"
#include "ops/loops/loop.h"

namespace gr::gpudsp {

/// Numbered as in gnuradio.digital.
enum class detector_kind {
    mueller_muller = 0,
    modified_mueller_muller = 1,
    zero_crossing = 2,
    gardner = 4,
    early_late = 5,
    generalised_msk = 6,
    signal_times_slope = 7,
    sign_times_slope = 8,
    gaussian_msk = 9,
};

constexpr int last_detector = 9;
GPUDSP_HD bool is_detector(int number)
{
    return number >= 0 && number <= last_detector && number != 3;
}

inline detector_kind detector_numbered(const std::string& block, int number)
{
    checks(block).that(is_detector(number), "detector_type", number,
                       "one of gnuradio.digital's TED_ values, other than TED_NONE");
    return detector_kind(number);
}

/// The newest first.
template <class S>
struct detector_memory {
    static constexpr int depth = 8, decided = 3;
    S inputs[depth], decisions[decided];
};

struct timing_detector {
    detector_kind kind;
    bool decides_by_signs; ///< as clock_recovery_mm does, and not by the slicer
    gpudsp::slicer slicer;

    GPUDSP_HD bool decides() const { return kind <= detector_kind::zero_crossing; }
    GPUDSP_HD bool looks_ahead() const { return kind == detector_kind::early_late; }
    GPUDSP_HD bool needs_slope() const
    {
        return kind == detector_kind::signal_times_slope || kind == detector_kind::sign_times_slope;
    }
    GPUDSP_HD int inputs_a_symbol() const
    {
        if (kind == detector_kind::generalised_msk)
            return 4;
        return needs_slope() || kind <= detector_kind::modified_mueller_muller ? 1 : 2;
    }

    template <class S>
    GPUDSP_HD void note(detector_memory<S>& seen, S input) const
    {
        S* const x = seen.inputs;
        if (kind == detector_kind::generalised_msk || kind == detector_kind::gaussian_msk)
            x[7] = x[6], x[6] = x[5], x[5] = x[4], x[4] = x[3], x[3] = x[2];
        x[2] = x[1], x[1] = x[0], x[0] = input;
    }
    /// Once a symbol, of the newest input.
    template <class S>
    GPUDSP_HD void decide(detector_memory<S>& seen) const
    {
        if (!decides())
            return;
        S* const d = seen.decisions;
        d[2] = d[1], d[1] = d[0], d[0] = decision(seen.inputs[0]);
    }
    GPUDSP_HD cf32 nearest_point(cf32 x) const { return slicer.points[slicer.decide(&x)]; }
    GPUDSP_HD float decision(float x) const
    {
        return decides_by_signs ? signs_of(x) : nearest_point({x, 0}).re;
    }
    GPUDSP_HD cf32 decision(cf32 x) const
    {
        // Stock's complex block takes 1 for a part above 0, and else 0.
        return decides_by_signs ? cf32{0.5f, 0.5f} - 0.5f * signs_of(cf32{-x.re, -x.im})
                                : nearest_point(x);
    }

    /// `other` is the slope, or the input half a symbol on, if the detector needs one.
    template <class S>
    GPUDSP_HD float error(const detector_memory<S>& seen, S other) const
    {
        constexpr float mean_of_parts = is_complex<S> ? 0.5f : 1;
        const S *const x = seen.inputs, *const d = seen.decisions;
        switch (kind) {
        case detector_kind::mueller_muller:
            return dot(d[1], x[0]) - dot(d[0], x[1]);
        case detector_kind::modified_mueller_muller:
            return clipped(
                (dot(x[0] - x[2], d[1]) - dot(d[0] - d[2], x[1])) * (is_complex<S> ? 1 : 0.5f), 1);
        case detector_kind::zero_crossing:
            return dot(d[1] - d[0], x[1]);
        case detector_kind::gardner:
            return dot(x[2] - x[0], x[1]);
        case detector_kind::early_late:
            return dot(other - x[1], x[0]);
        case detector_kind::generalised_msk:
            return clipped(dot(x[1] * x[1], x[5] * x[5]) - dot(x[3] * x[3], x[7] * x[7]), 3);
        case detector_kind::gaussian_msk:
            return clipped(dot(x[1] * x[1], x[3] * x[3]) - dot(x[0] * x[0], x[2] * x[2]), 3);
        case detector_kind::signal_times_slope:
            return mean_of_parts * dot(x[0], other);
        default:
            return mean_of_parts * dot(signs_of(x[0]), other);
        }
    }

    GPUDSP_HD static float dot(float a, float b) { return a * b; }
    GPUDSP_HD static float dot(cf32 a, cf32 b) { return a.re * b.re + a.im * b.im; }
    /// Without a branch, which no CPU could predict. Either zero is positive.
    GPUDSP_HD static float signs_of(float x) { return copysignf(1, x + 0.f); }
    GPUDSP_HD static cf32 signs_of(cf32 x) { return {signs_of(x.re), signs_of(x.im)}; }
};

} // namespace gr::gpudsp
