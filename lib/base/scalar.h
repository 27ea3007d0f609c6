#pragma once

// The arithmetic that kernels share with the host.

#include "core/series.h"

namespace gr::gpudsp {

constexpr double pi = 3.14159265358979323846;
constexpr int warp = 32; ///< threads

GPUDSP_HD constexpr int64_t divide_up(int64_t a, int64_t b) { return (a + b - 1) / b; }
template <class T>
GPUDSP_HD constexpr T minimum(T a, T b)
{
    return b < a ? b : a;
}
template <class T>
GPUDSP_HD constexpr T maximum(T a, T b)
{
    return a < b ? b : a;
}
constexpr bool is_power_of_two(int64_t n) { return n > 0 && (n & (n - 1)) == 0; }

template <class A, class B>
constexpr bool is_same_type = false;
template <class A>
inline constexpr bool is_same_type<A, A> = true;
template <class S>
constexpr bool is_complex = !is_same_type<S, real_of<S>>;

/// The same sample type in double precision.
template <class S>
using wide = typename sample_traits<S>::template with<double>;

/// exp(j pi half_turns)
template <class T>
GPUDSP_HD cx<T> phasor(T half_turns)
{
#ifdef __CUDA_ARCH__
    cx<T> value;
    if constexpr (is_same_type<T, float>)
        sincospif(half_turns, &value.im, &value.re);
    else
        sincospi(half_turns, &value.im, &value.re);
    return value;
#else
    if constexpr (is_same_type<T, float>)
        return series_phasor(half_turns);
    else
        return {std::cos(pi * half_turns), std::sin(pi * half_turns)};
#endif
}

/// A fraction of a turn, over 2^64: such a phase wraps by itself, and never drifts.
using fixed_phase = uint64_t;

/// From -1 to 1.
GPUDSP_HD float half_turns_of(fixed_phase phase) { return float(int32_t(phase >> 32)) * 0x1p-31f; }

} // namespace gr::gpudsp
