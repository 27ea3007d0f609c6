#pragma once

// A Stockham FFT in registers and shared memory, for kernels to build on. N / E threads share
// one transform, and thread t holds elements t, t + N / E, ... both before and after it.

#include "fft/fft_kernels.h"

#include <gnuradio/gpudsp/launch.h>

namespace gr::gpudsp {

/// Spreads strided accesses over the banks. It distributes over sums whose bits do not overlap.
GPUDSP_HD constexpr int padded(int index) { return index + (index >> 4); }

/// A thread block whose transforms each lie in a row of memory.
template <class T, int N, int E = (N >= 64 ? 16 : N / 4), int Threads = 128>
struct row_layout {
    using real = T;
    static constexpr int length = N, each = E, team = N / E;
    static constexpr int threads = team > Threads ? team : Threads, transforms = threads / team;
    static constexpr size_t shared_bytes = padded(threads * E) * sizeof(cx<T>);

    static __device__ int transform() { return int(threadIdx.x / team); }
    static __device__ int member() { return int(threadIdx.x % team); }
    static __device__ int origin() { return padded(transform() * N); }
    static __device__ constexpr int slot(int index) { return padded(index); }
    static __device__ void sync()
    {
        if constexpr (team <= 32)
            __syncwarp();
        else
            __syncthreads();
    }
};

/// A thread block whose transforms are neighbouring columns of a matrix.
template <class T, int N>
struct column_layout {
    using real = T;
    static constexpr int length = N, each = N < 16 ? N : 16, team = N / each;
    static constexpr int transforms = columns_in_block<T>(N);
    static constexpr int threads = transforms * team;
    static constexpr size_t shared_bytes = padded(N) * transforms * sizeof(cx<T>);

    static __device__ int transform() { return int(threadIdx.x % transforms); }
    static __device__ int member() { return int(threadIdx.x / transforms); }
    static __device__ int origin() { return transform(); }
    static __device__ constexpr int slot(int index) { return padded(index) * transforms; }
    static __device__ void sync() { __syncthreads(); }
};

namespace detail {

/// x * exp(-2 pi j sixteenths / 16), for sixteenths below 8.
template <class T>
__device__ __forceinline__ cx<T> rotated_by(cx<T> x, int sixteenths)
{
    constexpr T root_half = T(0.70710678118654752440);
    constexpr T c = T(0.92387953251128675613), s = T(0.38268343236508977173);
    if (sixteenths >= 4)
        x = {x.im, -x.re};
    switch (sixteenths % 4) {
    case 1:
        return x * cx<T>{c, -s};
    case 2:
        return root_half * cx<T>{x.re + x.im, x.im - x.re};
    case 3:
        return x * cx<T>{s, -c};
    default:
        return x;
    }
}

template <class T, int R>
__device__ __forceinline__ void small_dft(cx<T> (&x)[R])
{
    if constexpr (R > 1) {
        cx<T> even[R / 2], odd[R / 2];
        GPUDSP_UNROLL
        for (int i = 0; i < R / 2; i++) {
            even[i] = x[2 * i];
            odd[i] = x[2 * i + 1];
        }
        small_dft(even);
        small_dft(odd);
        GPUDSP_UNROLL
        for (int i = 0; i < R / 2; i++) {
            const cx<T> rotated = rotated_by(odd[i], i * 16 / R);
            x[i] = even[i] + rotated;
            x[i + R / 2] = even[i] - rotated;
        }
    }
}

/// x[r] *= exp(-2 pi j r k / Span). Products are cheaper than loads, and two deep at most.
template <int Span, class T, int R>
__device__ __forceinline__ void apply_twiddles(cx<T> (&x)[R], const cx<T>* __restrict roots, int k)
{
    cx<T> low[4] = {{1, 0}, roots[roots_start(Span, 1) + k]};
    low[2] = low[1] * low[1];
    low[3] = low[2] * low[1];
    GPUDSP_UNROLL
    for (int high = 0; high < R; high += 4) {
        const cx<T> base = high ? roots[roots_start(Span, high) + k] : low[0];
        GPUDSP_UNROLL
        for (int r = high ? 0 : 1; r < 4 && r < R; r++)
            x[high + r] = x[high + r] * (high == 0 ? low[r] : r == 0 ? base : base * low[r]);
    }
}

} // namespace detail

/// The forward transform of `v`, by every thread of the block. `roots` is from fft_roots().
/// Conjugate before and after for the inverse.
template <class Layout, int Done = 1, class T = typename Layout::real>
__device__ __forceinline__ void device_fft(cx<T> (&v)[Layout::each], const cx<T>* __restrict roots)
{
    constexpr int n = Layout::length, each = Layout::each, team = Layout::team;
    constexpr int radix = minimum(each, n / Done), butterflies = each / radix;
    constexpr bool last = Done * radix == n;
    cx<T>* const shared = shared_array<cx<T>>() + Layout::origin();
    const int member = Layout::member();

    if constexpr (!last)
        Layout::sync(); // the last exchange has been read
    GPUDSP_UNROLL
    for (int b = 0; b < butterflies; b++) {
        const int index = member + b * team, phase = index & (Done - 1);
        cx<T> x[radix];
        GPUDSP_UNROLL
        for (int r = 0; r < radix; r++)
            x[r] = v[b + r * butterflies];
        if constexpr (Done > 1)
            detail::apply_twiddles<Done * radix>(x, roots, phase);
        detail::small_dft(x);
        GPUDSP_UNROLL
        for (int r = 0; r < radix; r++)
            if constexpr (last)
                v[b + r * butterflies] = x[r];
            else
                shared[Layout::slot((index - phase) * radix + phase) + Layout::slot(r * Done)] =
                    x[r];
    }
    if constexpr (!last) {
        Layout::sync();
        GPUDSP_UNROLL
        for (int i = 0; i < each; i++)
            v[i] = shared[Layout::slot(member) + Layout::slot(i * team)];
        device_fft<Layout, Done * radix>(v, roots);
    }
}

template <class T, int E>
__device__ __forceinline__ void conjugate_if(bool wanted, cx<T> (&v)[E])
{
    GPUDSP_UNROLL
    for (int i = 0; i < E; i++)
        v[i].im = wanted ? -v[i].im : v[i].im;
}

/// Calls use(std::integral_constant<int, length>), for a power of two from Least to Most.
template <int Least, int Most, class Use>
void with_length(int64_t length, const Use& use)
{
    if (length == Least)
        use(std::integral_constant<int, Least>{});
    else if constexpr (Least < Most)
        with_length<2 * Least, Most>(length, use);
    else
        throw std::logic_error(text("no kernel for an FFT of ", length));
}

template <class Layout>
launch_shape blocks_for(int64_t transforms)
{
    return {divide_up(transforms, Layout::transforms), Layout::threads, Layout::shared_bytes};
}

} // namespace gr::gpudsp
