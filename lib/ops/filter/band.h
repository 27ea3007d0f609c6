#pragma once

#include "core/support.h"

#include <numeric>

namespace gr::gpudsp {

/// A resampler's taps as a banded matrix. Its phases repeat every `period_out` outputs, and a
/// group of neighbouring outputs reads nearly the same `span` samples.
struct band_shape {
    static constexpr int group = 16;

    int64_t period_out = 0, period_in = 0, groups = 0;
    int64_t span = 0; ///< a multiple of `group`; 0 where the matrix would be mostly zeros

    band_shape() = default;
    /// `length` is the taps of each phase.
    band_shape(int64_t interpolation, int64_t decimation, int64_t length)
    {
        const int64_t common = std::gcd(interpolation, decimation),
                      frame_out = interpolation / common;
        constexpr double full_enough = 0.85;
        do {
            period_out += frame_out;
            period_in += decimation / common;
            groups = divide_up(period_out, group);
        } while (double(period_out) < full_enough * double(groups * group));
        span =
            divide_up(length + divide_up((group - 1) * decimation, interpolation), group) * group;
        constexpr int64_t max_values = 4 << 20;
        if (span > 4 * length || groups * span * group > max_values)
            span = 0;
    }
};

/// By group, then sample, then output. `by_phase` is as direct_filter_job's taps.
template <class Tap>
std::vector<Tap> banded_taps(const band_shape& band, const std::vector<Tap>& by_phase,
                             int64_t interpolation, int64_t decimation, int64_t length)
{
    constexpr int group = band_shape::group;
    std::vector<Tap> matrix(band.groups * band.span * group);
    for (int64_t output = 0; output < band.period_out; output++) {
        const int64_t member = output % group, at = output * decimation;
        const int64_t later = at / interpolation - (output - member) * decimation / interpolation;
        for (int64_t j = 0; j < length; j++)
            matrix[(output / group * band.span + later + j) * group + member] =
                by_phase[at % interpolation * length + j];
    }
    return matrix;
}

} // namespace gr::gpudsp
