#pragma once

// What stock blocks design for themselves, and how they round, from GNU Radio's own library.

#include <gnuradio/gr_complex.h>

#include <string>
#include <vector>

namespace gr::gpudsp {

/// A `fractional_bw` of 0 or less means 0.4.
std::vector<float> resampler_design(const std::string& block, int64_t interpolation,
                                    int64_t decimation, float fractional_bw);

/// `given`, unless it is empty.
template <class Tap>
std::vector<Tap> resampler_taps(const std::string& block, int64_t interpolation, int64_t decimation,
                                const std::vector<Tap>& given, float fractional_bw)
{
    if (!given.empty())
        return given;
    const std::vector<float> designed =
        resampler_design(block, interpolation, decimation, fractional_bw);
    return {designed.begin(), designed.end()};
}

/// A delay as the real part, and a Hilbert transformer as the imaginary.
std::vector<gr_complex> analytic_taps(int64_t ntaps, int window, double param);

/// A row of taps, oldest sample first, for each step from one sample to the next.
std::vector<std::vector<float>> mmse_table();

/// Older versions of VOLK take a NaN for a large number.
bool stock_logarithm_keeps_nan();

} // namespace gr::gpudsp
