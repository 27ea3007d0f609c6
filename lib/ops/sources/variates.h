#pragma once

// From random bits to noise. Each choice that the bits decide is stock's exactly, since one point
// more or less within the circle would shift all later samples. The values are to rounding.

#include "ops/sources/xoroshiro.h"

namespace gr::gpudsp {

// As GNU Radio numbers them.
enum class noise_kind { uniform = 200, gaussian, laplacian, impulse };

/// What C++ left to the compiler that built GNU Radio.
struct stock_compiler {
    bool draws_imaginary_first;
    bool fuses_products; ///< with the sums that follow them
};

/// From 0 to below 1.
GPUDSP_HD float unit_uniform(uint64_t bits)
{
    // A CPU branches to convert an unsigned number. The lowest bit only breaks ties.
    const auto halved = int64_t(bits >> 1 | (bits & 1));
    return minimum(float(halved) * 0x1p-63f, 1 - 0x1p-24f);
}

/// Of any kind but the Gaussian, which takes more than one draw.
GPUDSP_HD float variate_of(noise_kind kind, uint64_t bits)
{
    const float unit = unit_uniform(bits);
    if (kind == noise_kind::uniform)
        return 2 * unit - 1;
    if (kind == noise_kind::laplacian)
        return copysignf(logarithm_of(2 * minimum(unit, 1 - unit)), unit - 0.5f);
    constexpr float gives_nine = 0x1.c38dp-10f; // smaller impulses are dropped
    return unit < gives_nine ? -1.41421356f * logarithm_of(unit) : 0;
}

/// The compiler cannot fuse it with a sum.
GPUDSP_HD float rounded_square(float x)
{
#ifdef __CUDA_ARCH__
    return __fmul_rn(x, x);
#else
    const volatile float square = x * x;
    return square;
#endif
}

/// A trial of Marsaglia's polar method. A point within the unit circle gives two Gaussian values.
struct polar_point {
    float x, y, radius_squared;

    GPUDSP_HD static polar_point drawn_from(xoroshiro& generator, bool fuses_products)
    {
        const float x = 2 * unit_uniform(generator.next()) - 1;
        const float y = 2 * unit_uniform(generator.next()) - 1, y_squared = rounded_square(y);
        return {x, y, fuses_products ? fmaf(x, x, y_squared) : rounded_square(x) + y_squared};
    }
    GPUDSP_HD bool is_accepted() const { return radius_squared < 1 && radius_squared > 0; }
};

/// What turns an accepted point's y into the first value, and its x into the second.
GPUDSP_HD float gaussian_scale(float radius_squared)
{
    return sqrtf(-2 * logarithm_of(radius_squared) / radius_squared);
}

} // namespace gr::gpudsp
