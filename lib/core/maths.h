#pragma once

#include "base/scalar.h"

#include <gnuradio/gpudsp/complex.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace gr::gpudsp {

constexpr int log2_up(int64_t n) { return n <= 1 ? 0 : 1 + log2_up((n + 1) / 2); }

/// SplitMix64's finaliser.
GPUDSP_HD uint64_t mixed(uint64_t x)
{
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

inline fixed_phase fixed_phase_of(long double turns)
{
    const long double fraction = turns - std::floor(turns);
    return fraction < 1 ? fixed_phase(std::ldexp(fraction, 64)) : 0;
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

/// A public value as the device's code holds it.
template <class T>
T on_device(T value)
{
    return value;
}
template <class T>
cx<T> on_device(std::complex<T> value)
{
    return to_cx<T>(value);
}
template <class T>
auto on_device(const std::vector<T>& values)
{
    std::vector<decltype(on_device(T{}))> converted(values.size());
    std::transform(values.begin(), values.end(), converted.begin(),
                   [](T value) { return on_device(value); });
    return converted;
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
