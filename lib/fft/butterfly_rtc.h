#pragma once

// DFTs of a few values in one thread's registers. Their loops unroll, so the roots are constants.

#include "base/scalar.h"

namespace gr::gpudsp {

/// exp(-2 pi j k / N), by Taylor's series, which the compiler can evaluate.
template <int N>
struct constant_roots {
    cf32 at[N] = {};

    constexpr constant_roots()
    {
        for (int k = 0; k < N; k++) {
            const double angle = -2 * pi * (2 * k > N ? k - N : k) / N;
            double re = 0, im = 0, term = 1;
            for (int power = 0; power < 24; power += 2) {
                re += term;
                term *= angle / (power + 1);
                im += term;
                term *= -angle / (power + 2);
            }
            at[k] = {float(re), float(im)};
        }
    }
};

template <int N>
__device__ __forceinline__ cf32 times_root(cf32 x, int k)
{
    constexpr constant_roots<N> roots{};
    if (8 * k % N != 0)
        return x * roots.at[k];
    const int eighths = 8 * k / N;
    if (eighths & 4)
        x = {-x.re, -x.im};
    if (eighths & 2)
        x = {x.im, -x.re};
    return eighths & 1 ? 0.70710678118654752f * cf32{x.re + x.im, x.im - x.re} : x;
}

/// Outputs k and N - k of an odd DFT, from its sums over cosines and over sines.
__device__ __forceinline__ void mirror(cf32 even, cf32 odd, cf32& low, cf32& high)
{
    low = {even.re - odd.im, even.im + odd.re};
    high = {even.re + odd.im, even.im - odd.re};
}

template <int N>
__device__ __forceinline__ void odd_prime_butterfly(cf32 (&x)[N])
{
    constexpr constant_roots<N> roots{};
    constexpr int half = N / 2;
    const cf32 first = x[0];
    cf32 sums[half], differences[half];
    GPUDSP_UNROLL
    for (int n = 0; n < half; n++) {
        sums[n] = x[n + 1] + x[N - 1 - n];
        differences[n] = x[n + 1] - x[N - 1 - n];
        x[0] = x[0] + sums[n];
    }
    GPUDSP_UNROLL
    for (int k = 1; k <= half; k++) {
        cf32 even = multiply_add(roots.at[k].re, sums[0], first);
        cf32 odd = roots.at[k].im * differences[0];
        GPUDSP_UNROLL
        for (int n = 1; n < half; n++) {
            even = multiply_add(roots.at[(n + 1) * k % N].re, sums[n], even);
            odd = multiply_add(roots.at[(n + 1) * k % N].im, differences[n], odd);
        }
        mirror(even, odd, x[k], x[N - k]);
    }
}

constexpr int first_factor(int n)
{
    int factor = n > 4 && n % 4 == 0 ? 4 : 2;
    while (n % factor != 0)
        factor++;
    return factor;
}

template <int N>
__device__ __forceinline__ void butterfly(cf32 (&x)[N])
{
    constexpr int height = first_factor(N), width = N / height;
    if constexpr (N == 2) {
        const cf32 sum = x[0] + x[1];
        x[1] = x[0] - x[1];
        x[0] = sum;
    } else if constexpr (width == 1) {
        odd_prime_butterfly(x);
    } else {
        cf32 rows[height][width];
        GPUDSP_UNROLL
        for (int n = 0; n < width; n++) {
            cf32 column[height];
            GPUDSP_UNROLL
            for (int k = 0; k < height; k++)
                column[k] = x[k * width + n];
            butterfly(column);
            GPUDSP_UNROLL
            for (int k = 0; k < height; k++)
                rows[k][n] = times_root<N>(column[k], k * n);
        }
        GPUDSP_UNROLL
        for (int k = 0; k < height; k++) {
            butterfly(rows[k]);
            GPUDSP_UNROLL
            for (int n = 0; n < width; n++)
                x[n * height + k] = rows[k][n];
        }
    }
}

} // namespace gr::gpudsp
