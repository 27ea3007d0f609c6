#pragma once

#include "base/scalar.h"

namespace gr::gpudsp::maths {

template <class S>
struct add {
    GPUDSP_HD S operator()(S a, S b) const { return a + b; }
};

template <class S>
struct subtract {
    GPUDSP_HD S operator()(S a, S b) const { return a - b; }
};

template <class S>
struct multiply {
    GPUDSP_HD S operator()(S a, S b) const { return a * b; }
};

template <class S>
struct divide {
    GPUDSP_HD S operator()(S a, S b) const
    {
        if constexpr (is_complex<S>) {
            // Scaled to a size of 1, the divisor's power neither overflows nor vanishes.
            const float size = maximum(fabsf(b.re), fabsf(b.im));
            const auto scaled = [size](float part) {
                return fabsf(part) == size ? copysignf(1, part) : near_quotient(part, size);
            };
            const S unit{scaled(b.re), scaled(b.im)};
            const S over = a * (near_quotient(1, power(unit)) * conjugate(unit));
            return {near_quotient(over.re, size), near_quotient(over.im, size)};
        } else {
            return a / b;
        }
    }
};

struct multiply_conjugate {
    GPUDSP_HD cf32 operator()(cf32 a, cf32 b) const { return a * conjugate(b); }
};

/// A compiler must not join it with the product of the block before, or a fused chain would round
/// differently from its blocks.
template <class T>
GPUDSP_HD T rounded_sum(T a, T b)
{
#ifdef __CUDA_ARCH__
    if constexpr (is_same_type<T, float>)
        return __fadd_rn(a, b);
#endif
    return a + b;
}

template <class S>
struct add_const {
    S k;
    GPUDSP_HD S operator()(S x) const
    {
        if constexpr (is_complex<S>)
            return {rounded_sum(x.re, k.re), rounded_sum(x.im, k.im)};
        else
            return rounded_sum(x, k);
    }
};

template <class S>
struct multiply_const {
    S k;
    GPUDSP_HD S operator()(S x) const { return k * x; }
};

struct conjugated {
    GPUDSP_HD cf32 operator()(cf32 x) const { return conjugate(x); }
};

struct absolute {
    GPUDSP_HD float operator()(float x) const { return fabsf(x); }
};

/// n log10(x 10^(k/n)). Beyond the normal numbers, it gives what the stock block reads from the
/// bits.
struct nlog10 {
    float n_log10_of_2;
    float factor; ///< 10^(k/n); negative where a NaN stays one

    nlog10() = default;
    GPUDSP_HD nlog10(float n, float k, bool keeps_nan)
        : n_log10_of_2(n * 0.30103000f), factor(powf(10, k / n) * (keeps_nan ? -1.f : 1.f))
    {
    }

    GPUDSP_HD float operator()(float x) const
    {
        const float scaled = maximum(x, FLT_MIN) * fabsf(factor);
        const bool is_denormal = scaled < FLT_MIN;
        const bool is_beyond = factor < 0 ? scaled > FLT_MAX : !(scaled <= FLT_MAX);
        const float normal = is_beyond ? FLT_MAX : is_denormal ? scaled + FLT_MIN : scaled;
        // GCC would not vectorise float(is_denormal).
        return n_log10_of_2 * (binary_logarithm_of(normal) - (is_denormal ? 1.f : 0.f));
    }
};

} // namespace gr::gpudsp::maths
