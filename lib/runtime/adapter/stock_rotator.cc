#include "runtime/adapter/stock_rotator.h"

#include <gnuradio/blocks/rotator.h>

namespace gr::gpudsp {

bool has_an_oscillator(const gr::block& stock)
{
    const std::string name = stock.name();
    return name == "sig_source" || name == "rotator_cc" || name.rfind("freq_xlating", 0) == 0;
}

fixed_phase measured_rotator_step(float radians)
{
    constexpr int stock_call = 4096, calls = 16, count = stock_call * calls;
    blocks::rotator stock;
    stock.set_phase_incr(std::exp(gr_complex(0, radians)));
    std::vector<gr_complex> samples(stock_call);
    for (int call = 0; call < calls; call++)
        stock.rotateN(samples.data(), samples.data(), stock_call);
    const double gained =
        std::arg(std::complex<double>(stock.phase()) * std::polar(1.0, -double(radians) * count));
    return fixed_phase_of((static_cast<long double>(radians) + gained / count) / (2 * pi));
}

} // namespace gr::gpudsp
