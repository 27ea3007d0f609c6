#pragma once

// Element-wise work, written once as a functor. Compiled by nvcc, it serves every device;
// compiled by a host compiler, the CPU alone.

#include <gnuradio/gpudsp/device.h>
#ifdef __CUDACC__
#include <gnuradio/gpudsp/launch.h>
#endif

#include <stdexcept>

namespace gr::gpudsp {
namespace detail {

/// Division by a multiplication, exact while dividend * divisor < 2^64.
class divider {
public:
    explicit divider(int64_t by) : d_by(by), d_inverse(by > 1 ? ~uint64_t(0) / by + 1 : 0) {}
    GPUDSP_HD int64_t by() const { return d_by; }
    GPUDSP_HD int64_t quotient(int64_t of) const
    {
#ifdef __CUDA_ARCH__
        return d_inverse ? int64_t(__umul64hi(of, d_inverse)) : of;
#else
        return d_inverse ? int64_t(__uint128_t(of) * d_inverse >> 64) : of;
#endif
    }

private:
    int64_t d_by;
    uint64_t d_inverse;
};

#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
template <class Work>
__attribute__((target("avx2,fma"), flatten)) void with_avx2(const Work& work)
{
    work();
}
#endif

GPUDSP_API bool has_avx2();

/// Runs host code compiled for the widest vectors that this CPU has.
template <class Work>
void vectorised(const Work& work)
{
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
    if (has_avx2())
        return with_avx2(work);
#endif
    work();
}

template <class Element>
struct by_row_and_column {
    Element element;
    divider columns;
    GPUDSP_HD auto operator()(int64_t index) const
    {
        const int64_t row = columns.quotient(index);
        return element(row, index - row * columns.by());
    }
};

#ifdef __CUDACC__
constexpr int generate_threads = 256;
template <class S>
constexpr int generate_batch = sizeof(S) > 4 ? 4 : 8; // enough bytes in flight to fill the bus

template <class S, class Element>
__global__ void __launch_bounds__(generate_threads)
    generate_kernel(S* out, int64_t count, Element element)
{
    const int64_t first = int64_t(blockIdx.x) * generate_threads * generate_batch<S> + threadIdx.x;
    constexpr int64_t stride = generate_threads;
    if (first + (generate_batch<S> - 1) * stride >= count) {
#pragma unroll 1
        for (int64_t i = first; i < count; i += stride)
            out[i] = element(i);
        return;
    }
    // Every load goes out before the first store, which might alias them.
    S values[generate_batch<S>];
    GPUDSP_UNROLL
    for (int i = 0; i < generate_batch<S>; i++)
        values[i] = element(first + i * stride);
    GPUDSP_UNROLL
    for (int i = 0; i < generate_batch<S>; i++)
        out[first + i * stride] = values[i];
}

template <class Action>
__global__ void __launch_bounds__(generate_threads)
    for_each_kernel(int64_t count, const __grid_constant__ Action action)
{
    if (const int64_t index = int64_t(blockIdx.x) * generate_threads + threadIdx.x; index < count)
        action(index);
}

template <class Action>
void launch_each(queue& on, int64_t count, const Action& action)
{
    launch(on, for_each_kernel<Action>,
           {(count + generate_threads - 1) / generate_threads, generate_threads}, count, action);
}
#endif

} // namespace detail

/// Enqueues action(i) for i below `count`, in any order.
template <class Action>
void for_each(queue& on, int64_t count, Action action)
{
    if (on.cuda_stream()) {
#ifdef __CUDACC__
        return detail::launch_each(on, count, action);
#else
        throw std::runtime_error("this block was compiled without CUDA");
#endif
    }
    on.call([=] {
        detail::vectorised([&] {
            const Action local = action;
            for (int64_t i = 0, end = count; i < end; i++)
                local(i);
        });
    });
}

/// Enqueues out[i] = element(i) for i below `count`.
template <class S, class Element>
void generate(queue& on, S* out, int64_t count, Element element)
{
    if (on.cuda_stream()) {
#ifdef __CUDACC__
        constexpr int tile = detail::generate_threads * detail::generate_batch<S>;
        return launch(on, detail::generate_kernel<S, Element>,
                      {(count + tile - 1) / tile, detail::generate_threads}, out, count, element);
#else
        throw std::runtime_error("this block was compiled without CUDA");
#endif
    }
    on.call([=] {
        detail::vectorised([&] {
            const Element local = element; // a local cannot alias the output
            for (int64_t i = 0, end = count; i < end; i++)
                out[i] = local(i);
        });
    });
}

/// Enqueues out[row * columns + column] = element(row, column).
template <class S, class Element>
void generate(queue& on, S* out, int64_t rows, int64_t columns, Element element)
{
    if (on.cuda_stream())
        return generate(on, out, rows * columns,
                        detail::by_row_and_column<Element>{element, detail::divider(columns)});
    on.call([=] {
        detail::vectorised([&] {
            const Element local = element;
            for (int64_t row = 0, width = columns; row < rows; row++)
                for (int64_t column = 0; column < width; column++)
                    out[row * width + column] = local(row, column);
        });
    });
}

} // namespace gr::gpudsp
