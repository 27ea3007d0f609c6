#include "ops/filter_bank/filter_design.h"

#include "core/support.h"

namespace gr::gpudsp {
namespace {

/// A Kaiser-windowed sinc. `cutoff` is in cycles a sample.
std::vector<float> low_pass(int64_t channels, double cutoff)
{
    constexpr double beta = 8; // 81 dB
    const int64_t half = 6 * channels - 1;
    const double peak = std::cyl_bessel_i(0, beta);
    std::vector<float> taps(2 * half + 1);
    for (int64_t n = 0; n <= half; n++) {
        const double outward = double(n) / double(half), phase = 2 * pi * cutoff * double(n);
        const double window = std::cyl_bessel_i(0, beta * std::sqrt(1 - outward * outward)) / peak;
        taps[half - n] = taps[half + n] =
            float(2 * cutoff * window * (n ? std::sin(phase) / phase : 1));
    }
    return taps;
}

} // namespace

std::vector<float> analysis_filter(int64_t channels)
{
    return low_pass(channels, 0.5 / double(channels));
}

std::vector<float> synthesis_filter(int64_t channels, int64_t decimation)
{
    return low_pass(channels, std::min(1 / double(channels), 0.5 / double(decimation)));
}

} // namespace gr::gpudsp
