#pragma once

// Elementary functions in single precision, without branches or calls, so that the CPU's loops
// over them vectorise. Each is a Taylor series on a reduced argument, good to about 2e-7.

#include <gnuradio/gpudsp/complex.h>

#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace gr::gpudsp {

/// exp(j pi half_turns)
GPUDSP_HD cf32 series_phasor(float half_turns)
{
    const float within = half_turns - 2 * rintf(0.5f * half_turns), quarters = rintf(2 * within);
    const float x = 3.14159265f * (within - 0.5f * quarters), square = x * x;
    const float sine =
        x +
        x * square *
            (-1 / 6.f + square * (1 / 120.f + square * (-1 / 5040.f + square * (1 / 362880.f))));
    const float cosine =
        1 +
        square * (-1 / 2.f + square * (1 / 24.f + square * (-1 / 720.f + square * (1 / 40320.f))));
    // The rest is a turn by -2 to 2 quarters, whose cosine and sine are 0 or 1 in size.
    const float size = fabsf(quarters);
    return cf32{cosine, sine} * cf32{1 - size, quarters * (2 - size)};
}

/// Within two units in the last place. An exact division branches, which holds up a GPU's loads.
GPUDSP_HD float near_quotient(float over, float under)
{
#ifdef __CUDA_ARCH__
    float quotient;
    asm("div.full.f32 %0, %1, %2;" : "=f"(quotient) : "f"(over), "f"(under));
    return quotient;
#else
    return over / under;
#endif
}

/// The argument of `z`. As in stock blocks, it is 0 unless one part is a number other than 0.
GPUDSP_HD float argument_of(cf32 z)
{
    const float x = fabsf(z.re), y = fabsf(z.im);
    const float small = x < y ? x : y, large = x < y ? y : x;
    // Beyond 22.5 degrees, the angle is taken from the diagonal.
    const bool near_diagonal = small > 0.41421356f * large;
    const float over = near_diagonal ? 0.5f * small - 0.5f * large : small;
    const float under = near_diagonal ? 0.5f * small + 0.5f * large : large;
    const float t = near_quotient(over, under == 0 ? 1 : under), square = t * t;
    float series = -1 / 15.f;
    GPUDSP_UNROLL
    for (int power = 13; power > 1; power -= 2)
        series = series * square + (power % 4 == 1 ? 1.f : -1.f) / float(power);
    float angle = t + t * square * series + (near_diagonal ? 0.78539816f : 0);
    angle = x < y ? 1.57079633f - angle : angle;
    angle = z.re < 0 ? 3.14159265f - angle : angle;
    angle = x > 0 || y > 0 ? angle : 0;
    return z.im < 0 ? -angle : angle; // as in stock blocks, a negative zero counts as zero
}

/// The natural logarithm of a normal number above 0, of infinity, or of NaN.
GPUDSP_HD float logarithm_of(float value)
{
#ifdef __CUDA_ARCH__
    return logf(value);
#else
    constexpr int32_t root_of_half = 0x3f3504f3, fraction_bits = 23;
    int32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    const int32_t exponent = ((bits & INT32_MAX) - root_of_half) >> fraction_bits;
    bits = int32_t(uint32_t(bits) - (uint32_t(exponent) << fraction_bits));
    float near_one = 0;
    std::memcpy(&near_one, &bits, sizeof bits);
    const float t = (near_one - 1) / (near_one + 1), square = t * t;
    const float series = 2 * t * (1 + square * (1 / 3.f + square * (1 / 5.f + square * (1 / 7.f))));
    return value <= FLT_MAX ? float(exponent) * 0.69314718f + series : value;
#endif
}

/// Likewise to base 2, to within 2^-22 or two units in the last place.
GPUDSP_HD float binary_logarithm_of(float value)
{
#ifdef __CUDA_ARCH__
    return __log2f(value);
#else
    return 1.44269504f * logarithm_of(value);
#endif
}

} // namespace gr::gpudsp
