#pragma once

// A complex sample's parts, and the stock blocks' changes of type.

#include "base/scalar.h"

namespace gr::gpudsp::maths {

struct magnitude {
    GPUDSP_HD float operator()(cf32 x) const { return sqrtf(power(x)); }
};

struct magnitude_squared {
    GPUDSP_HD float operator()(cf32 x) const { return power(x); }
};

struct argument {
    GPUDSP_HD float operator()(cf32 x) const { return argument_of(x); }
};

struct real_part {
    GPUDSP_HD float operator()(cf32 x) const { return x.re; }
};

struct imaginary_part {
    GPUDSP_HD float operator()(cf32 x) const { return x.im; }
};

struct from_real_part {
    GPUDSP_HD cf32 operator()(float x) const { return {x, 0}; }
};

template <class Integer>
struct to_float {
    float scale = 1;
    GPUDSP_HD float operator()(Integer x) const { return float(x) * (1 / scale); }
};

/// Rounds to the nearest, and saturates. NaN becomes 0.
template <class Integer>
struct from_float {
    float scale = 1, bias = 0;
    GPUDSP_HD Integer operator()(float x) const
    {
        // The largest int is no float; the float below it is 128 less.
        constexpr bool is_wide = sizeof(Integer) == sizeof(float), is_signed = Integer(-1) < 0;
        constexpr Integer largest = Integer(~0U >> (32 - 8 * sizeof(Integer) + is_signed));
        constexpr auto lowest = is_signed ? -float(largest) - 1 : 0.f;
        constexpr auto highest = float(is_wide ? largest - 127 : largest);
        const float scaled = x * scale + bias;
        const auto rounded = Integer(
            int32_t(rintf(minimum(maximum(scaled == scaled ? scaled : 0, lowest), highest))));
        return is_wide && scaled > highest ? largest : rounded;
    }
};

template <class Integer>
struct from_interleaved {
    float scale_factor;
    bool swap;
    GPUDSP_HD cf32 operator()(cx<Integer> x) const
    {
        const to_float<Integer> part{scale_factor};
        const float first = part(x.re), second = part(x.im);
        return {swap ? second : first, swap ? first : second};
    }
};

template <class Integer>
struct to_interleaved {
    float scale_factor;
    GPUDSP_HD cx<Integer> operator()(cf32 x) const
    {
        const from_float<Integer> part{scale_factor, 0};
        return {part(x.re), part(x.im)};
    }
};

} // namespace gr::gpudsp::maths
