#pragma once

#include <gnuradio/gpudsp/api.h>

namespace gr::gpudsp {

/// A complex number for code shared by host and GPU, laid out as std::complex.
template <class T>
struct alignas(2 * sizeof(T)) cx {
    T re, im;
};
using cf32 = cx<float>;
using cf64 = cx<double>;

template <class S>
struct sample_traits {
    using real = S;
    template <class U>
    using with = U;
};
template <class T>
struct sample_traits<cx<T>> {
    using real = T;
    template <class U>
    using with = cx<U>;
};
template <class S>
using real_of = typename sample_traits<S>::real;

template <class T>
GPUDSP_HD cx<T> operator+(cx<T> a, cx<T> b)
{
    return {a.re + b.re, a.im + b.im};
}
template <class T>
GPUDSP_HD cx<T> operator-(cx<T> a, cx<T> b)
{
    return {a.re - b.re, a.im - b.im};
}
template <class T>
GPUDSP_HD cx<T> operator*(cx<T> a, cx<T> b)
{
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}
template <class T>
GPUDSP_HD cx<T> operator*(T a, cx<T> b)
{
    return {a * b.re, a * b.im};
}

// The functions below take real samples too, so that one template serves both kinds.

template <class T>
GPUDSP_HD T conjugate(T a)
{
    return a;
}
template <class T>
GPUDSP_HD cx<T> conjugate(cx<T> a)
{
    return {a.re, -a.im};
}

/// |a|^2
template <class T>
GPUDSP_HD T power(T a)
{
    return a * a;
}
template <class T>
GPUDSP_HD T power(cx<T> a)
{
    return a.re * a.re + a.im * a.im;
}

/// sum + a * b, ordered so that every product fuses with an addition.
template <class A, class S>
GPUDSP_HD S multiply_add(A a, S b, S sum)
{
    return sum + a * b;
}
template <class T>
GPUDSP_HD cx<T> multiply_add(cx<T> a, cx<T> b, cx<T> sum)
{
    return {sum.re + a.re * b.re - a.im * b.im, sum.im + a.re * b.im + a.im * b.re};
}

/// The same sample in precision U.
template <class U, class T>
GPUDSP_HD U precision_cast(T a)
{
    return U(a);
}
template <class U, class T>
GPUDSP_HD cx<U> precision_cast(cx<T> a)
{
    return {U(a.re), U(a.im)};
}

template <class T>
GPUDSP_HD cx<T> as_complex(T a)
{
    return {a, T(0)};
}
template <class T>
GPUDSP_HD cx<T> as_complex(cx<T> a)
{
    return a;
}

} // namespace gr::gpudsp
