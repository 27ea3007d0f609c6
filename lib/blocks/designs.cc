#include "blocks/designs.h"

#include "core/checks.h"

#include <gnuradio/filter/firdes.h>
#include <gnuradio/filter/mmse_fir_interpolator_ff.h>

#include <volk/volk.h>

#include <cmath>
#include <numeric>

namespace gr::gpudsp {

std::vector<float> resampler_design(const std::string& block, int64_t interpolation,
                                    int64_t decimation, float fractional_bw)
{
    constexpr float half = 0.5, beta = 7, usual_bandwidth = 0.4f;
    const int64_t common = std::gcd(interpolation, decimation), up = interpolation / common,
                  down = decimation / common;
    const float rate = std::min(1.0f, float(up) / float(down));
    const float transition = rate * (half - (fractional_bw > 0 ? fractional_bw : usual_bandwidth));
    const auto gain = double(up);
    checks(block).real_range("the length of the filter to design", 4 * gain / transition, 0,
                             max_taps);
    return gr::filter::firdes::low_pass(gain, gain, rate * half - transition / 2, transition,
                                        gr::fft::window::WIN_KAISER, beta);
}

std::vector<gr_complex> analytic_taps(int64_t ntaps, int window, double param)
{
    const std::vector<float> quadrature =
        gr::filter::firdes::hilbert(unsigned(ntaps | 1), gr::fft::window::win_type(window), param);
    std::vector<gr_complex> taps(quadrature.size());
    for (size_t n = 0; n < taps.size(); n++)
        taps[n] = {float(n == taps.size() / 2), quadrature[n]};
    return taps;
}

std::vector<std::vector<float>> mmse_table()
{
    const gr::filter::mmse_fir_interpolator_ff stock;
    const size_t length = stock.ntaps(), steps = stock.nsteps();
    std::vector<std::vector<float>> table(steps + 1, std::vector<float>(length));
    // The interpolator reads from the aligned address below its input, so it gets zeros around it.
    constexpr size_t margin = 64;
    for (size_t tap = 0; tap < length; tap++) {
        std::vector<float> impulse(length + 2 * margin);
        impulse[margin + tap] = 1;
        for (size_t step = 0; step <= steps; step++)
            table[step][tap] = stock.interpolate(&impulse[margin], float(step) / float(steps));
    }
    return table;
}

bool stock_logarithm_keeps_nan()
{
    constexpr unsigned whole_vectors = 64; // the samples after the last vector go another way
    std::vector<float> values(whole_vectors, NAN);
    volk_32f_log2_32f(values.data(), values.data(), whole_vectors);
    return std::isnan(values[0]);
}

} // namespace gr::gpudsp
