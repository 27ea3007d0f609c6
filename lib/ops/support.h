#pragma once

// What most ops need: typed device memory, dispatch by device and type, and small arithmetic.

#include "device/backends.h"
#include "ops/checks.h"

#include <gnuradio/gpudsp/op.h>

#include <type_traits>
#include <utility>

namespace gr::gpudsp {

constexpr double pi = 3.14159265358979323846;

/// How many items, each of `size` values, an op may keep in scratch memory at once.
template <class T>
int64_t scratch_items(const device& on, int64_t size)
{
    return std::max<int64_t>(1, (on.is_cuda() ? 64 << 20 : 256 << 10) / int64_t(sizeof(T)) / size);
}

/// Cuts `wanted` items to the frames that take a fraction of a second, at `operations` each, and
/// at least one. A flowgraph can only stop between calls.
inline int64_t items_for_a_moment(const op& owner, int64_t wanted, double operations)
{
    const double frames = (owner.device().is_cuda() ? 1e12 : 1e9) / operations;
    return int64_t(std::min(double(wanted),
                            std::max(1.0, std::floor(frames)) * double(owner.shape().frame_in)));
}

/// Calls work(first, count) for pieces of `total` items, of at most `most` each.
template <class Work>
void in_pieces(int64_t total, int64_t most, const Work& work)
{
    for (int64_t first = 0; first < total; first += most)
        work(first, std::min(most, total - first));
}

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

/// An array in device memory.
template <class T>
class device_array {
public:
    T* get() const { return reinterpret_cast<T*>(d_memory.get()); }

    /// Room for `count` values. Growing loses the contents.
    T* reserve(device& on, int64_t count)
    {
        if (count > d_capacity) {
            // Doubling keeps reallocations, which stall the GPU, rare.
            const int64_t generous = std::min(2 * d_capacity, int64_t((64 << 20) / sizeof(T)));
            *this = {};
            d_memory = on.allocate(std::max(count, generous) * sizeof(T));
            d_capacity = std::max(count, generous);
        }
        return get();
    }

    void assign(const op& owner, const std::vector<T>& values)
    {
        assign(owner.device(), owner.queue(), values.data(), int64_t(values.size()));
    }
    void assign(device& on, queue& through, const T* values, int64_t count)
    {
        // The old values stay if there is no memory for the new.
        device_array next = count > d_capacity ? device_array{} : *this;
        through.upload(next.reserve(on, count), values, count * sizeof(T));
        through.finish();
        *this = next;
    }

    std::vector<T> read(queue& through, int64_t count) const
    {
        std::vector<T> values(count);
        through.download(values.data(), get(), count * sizeof(T));
        through.finish();
        return values;
    }

private:
    memory d_memory;
    int64_t d_capacity = 0;
};

/// Enqueues a job: a plain struct for which run_cpu(job) and run_cuda(queue, job) exist.
template <class Job>
void enqueue(queue& on, const Job& job)
{
    if (!on.cuda_stream())
        on.call([job] { run_cpu(job); });
    else if constexpr (with_cuda)
        run_cuda(on, job);
}

/// Makes Op<float> for "cf32" or Op<double> for "cf64".
template <class Base, template <class> class Op, class... Arguments>
std::unique_ptr<Base> make_in_precision(const checks& check, const std::string& dtype,
                                        const Arguments&... arguments)
{
    check.one_of("dtype", dtype, {"cf32", "cf64"});
    if (dtype == "cf32")
        return std::make_unique<Op<float>>(arguments...);
    return std::make_unique<Op<double>>(arguments...);
}

/// Makes Op<S> for the real or complex floating-point sample S that `dtype` names.
template <class Base, template <class> class Op, class... Arguments>
std::unique_ptr<Base> make_for_sample(const checks& check, const std::string& dtype,
                                      const Arguments&... arguments)
{
    check.one_of("dtype", dtype, {"cf32", "cf64", "rf32", "rf64"});
    if (dtype == "cf32")
        return std::make_unique<Op<cf32>>(arguments...);
    if (dtype == "cf64")
        return std::make_unique<Op<cf64>>(arguments...);
    if (dtype == "rf32")
        return std::make_unique<Op<float>>(arguments...);
    return std::make_unique<Op<double>>(arguments...);
}

template <class S>
constexpr bool is_complex = !std::is_same_v<S, real_of<S>>;

template <class S>
port port_of(std::vector<int64_t> dims = {})
{
    return {sample_type{is_complex<S>, 'f', 8 * sizeof(real_of<S>)}.name(), std::move(dims)};
}

/// The dimensions of an item of `vlen` samples.
inline std::vector<int64_t> vector_dims(int64_t vlen)
{
    return vlen == 1 ? std::vector<int64_t>{} : std::vector<int64_t>{vlen};
}

} // namespace gr::gpudsp
