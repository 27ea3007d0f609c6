#pragma once

#include <gnuradio/gpudsp/complex.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace gr::gpudsp {

constexpr double pi = 3.14159265358979323846;

GPUDSP_HD constexpr int64_t divide_up(int64_t a, int64_t b) { return (a + b - 1) / b; }
template <class T>
GPUDSP_HD constexpr T least(T a, T b)
{
    return b < a ? b : a;
}
template <class T>
GPUDSP_HD constexpr T most(T a, T b)
{
    return a < b ? b : a;
}
constexpr bool is_power_of_two(int64_t n) { return n > 0 && (n & (n - 1)) == 0; }
constexpr int log2_up(int64_t n) { return n <= 1 ? 0 : 1 + log2_up((n + 1) / 2); }

/// exp(j pi half_turns)
template <class T>
GPUDSP_HD cx<T> phasor(T half_turns)
{
#ifdef __CUDA_ARCH__
    cx<T> value;
    if constexpr (std::is_same_v<T, float>)
        sincospif(half_turns, &value.im, &value.re);
    else
        sincospi(half_turns, &value.im, &value.re);
    return value;
#else
    return {std::cos(T(pi) * half_turns), std::sin(T(pi) * half_turns)};
#endif
}

/// exp(2 pi j k / n), exact on the axes.
inline std::complex<double> root_of_unity(int64_t k, int64_t n)
{
    const std::complex<double> axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    k = (k % n + n) % n;
    return 4 * k % n == 0 ? axes[4 * k / n] : std::polar(1.0, 2 * pi * double(k) / double(n));
}

template <class T, class U>
cx<T> to_cx(std::complex<U> value)
{
    return {T(value.real()), T(value.imag())};
}

template <class T, class U>
std::vector<cx<T>> to_cx(const std::vector<std::complex<U>>& values)
{
    std::vector<cx<T>> converted(values.size());
    std::transform(values.begin(), values.end(), converted.begin(),
                   [](std::complex<U> value) { return to_cx<T>(value); });
    return converted;
}

} // namespace gr::gpudsp
