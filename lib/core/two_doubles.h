#pragma once

#include "base/scalar.h"

namespace gr::gpudsp {

/// A number as a double, and what that leaves out: about 32 digits, on the GPU too.
struct two_doubles {
    double high, low;

    two_doubles() = default;
    GPUDSP_HD explicit two_doubles(double value) : high(value), low(0) {}
    /// `small` is far below `large`.
    GPUDSP_HD two_doubles(double large, double small)
        : high(large + small), low(small - (high - large))
    {
    }
    GPUDSP_HD explicit operator double() const { return high; }
};

GPUDSP_HD two_doubles operator+(two_doubles a, two_doubles b)
{
    const double sum = a.high + b.high, moved = sum - a.high;
    return {sum, ((a.high - (sum - moved)) + (b.high - moved)) + (a.low + b.low)};
}

GPUDSP_HD two_doubles operator-(two_doubles a, two_doubles b)
{
    return a + two_doubles(-b.high, -b.low);
}

GPUDSP_HD two_doubles operator*(two_doubles a, two_doubles b)
{
    // The compiler would fuse a plain product with the sums after it, and so not round it.
    const double product = fma(a.high, b.high, 0.0);
    return {product, fma(a.high, b.high, -product) + (a.high * b.low + a.low * b.high)};
}

} // namespace gr::gpudsp
