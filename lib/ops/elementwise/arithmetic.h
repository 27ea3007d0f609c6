#pragma once

#include "core/scalar.h"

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
        if constexpr (is_complex<S>)
            return 1 / power(b) * (a * conjugate(b));
        else
            return a / b;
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

struct nlog10 {
    float n, k;
    GPUDSP_HD float operator()(float x) const
    {
        constexpr float log10_of_e = 0.43429448f;
        return n * log10_of_e * logarithm_of(maximum(x, FLT_MIN)) + k;
    }
};

} // namespace gr::gpudsp::maths
