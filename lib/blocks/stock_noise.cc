#include "blocks/stock_noise.h"

#include "ops/sources/variates.h"

#include <gnuradio/random.h>

namespace gr::gpudsp {
namespace {

/// To the bit, so it takes the logarithm from the C library as stock does.
bool gives_stock_gaussians(bool fuses_products)
{
    constexpr uint64_t seed = 0;
    constexpr int trials = 256;
    gr::random stock(seed);
    xoroshiro ours = xoroshiro::seeded_as_stock(seed);
    for (int trial = 0; trial < trials; trial++) {
        const polar_point point = polar_point::drawn_from(ours, fuses_products);
        if (!point.is_accepted())
            continue;
        const float scale = std::sqrt(-2 * std::log(point.radius_squared) / point.radius_squared);
        if (stock.gasdev() != point.y * scale || stock.gasdev() != point.x * scale)
            return false;
    }
    return true;
}

} // namespace

bool stock_draws_imaginary_first()
{
    return gr::random(1).rayleigh_complex().imag() == gr::random(1).gasdev();
}

bool stock_fuses_products() { return gives_stock_gaussians(true); }

bool follows_stock_noise() { return gives_stock_gaussians(false) || stock_fuses_products(); }

} // namespace gr::gpudsp
