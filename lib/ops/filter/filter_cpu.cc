#include "ops/filter/filter_job.h"

#include <gnuradio/gpudsp/generate.h>

#include <cstring>

namespace gr::gpudsp {
namespace {

// VOLK's dot products are slower than these, and some crash on unaligned taps.

using floats = float __attribute__((vector_size(32)));
constexpr int64_t width = sizeof(floats) / sizeof(float);

inline floats loaded(const float* from)
{
    floats values;
    std::memcpy(&values, from, sizeof values);
    return values;
}

/// One weight for each of `count` floats of input, at least a vector's worth. The last vector
/// overlaps the one before it, so that nothing is read beyond the input.
class spread_taps {
public:
    template <class WeightOf>
    spread_taps(int64_t count, const WeightOf& weight_of)
        : d_count(count), d_whole((count - 1) / width * width), d_weights(d_whole + width)
    {
        for (int64_t i = 0; i < count; i++)
            d_weights[i < d_whole ? i : i + d_whole + width - count] = weight_of(i);
    }

    /// The sums of the products at even and at odd places.
    cf32 dot(const float* in) const
    {
        const float* weights = d_weights.data();
        floats a = loaded(in + d_count - width) * loaded(weights + d_whole), b{};
        int64_t i = 0;
        for (; i + width < d_whole; i += 2 * width) {
            a += loaded(in + i) * loaded(weights + i);
            b += loaded(in + i + width) * loaded(weights + i + width);
        }
        if (i < d_whole)
            b += loaded(in + i) * loaded(weights + i);
        a += b;
        return {(a[0] + a[2]) + (a[4] + a[6]), (a[1] + a[3]) + (a[5] + a[7])};
    }

private:
    int64_t d_count, d_whole;
    std::vector<float> d_weights;
};

/// Outputs `first`, first + interpolation, ... of one lane, which share their taps.
template <class S, class Tap>
void along_time(const direct_filter_job<S, Tap>& job, int64_t first)
{
    constexpr int parts = is_complex<S> ? 2 : 1;
    const Tap* taps = job.taps_for(first);
    const spread_taps real(parts * job.length,
                           [taps](int64_t i) { return as_complex(taps[i / parts]).re; });
    const spread_taps imaginary(is_complex<Tap> ? parts * job.length : 1,
                                [taps](int64_t i) { return as_complex(taps[i / parts]).im; });
    for (int64_t k = first; k < job.outputs; k += job.interpolation) {
        const auto* in = reinterpret_cast<const float*>(job.samples_for(k));
        const cf32 sums = real.dot(in);
        if constexpr (is_complex<Tap>)
            job.out[k] = sums + cf32{0, 1} * imaginary.dot(in);
        else if constexpr (is_complex<S>)
            job.out[k] = sums;
        else
            job.out[k] = sums.re + sums.im;
    }
}

template <class S, class Tap>
void across_lanes(S* __restrict out, const S* __restrict in, const Tap* taps, int64_t length,
                  int64_t lanes)
{
    std::fill_n(out, lanes, S{});
    for (int64_t j = 0; j < length; j++)
        for (int64_t lane = 0; lane < lanes; lane++)
            out[lane] = multiply_add(taps[j], in[j * lanes + lane], out[lane]);
}

} // namespace

template <class S, class Tap>
void run_cpu(const direct_filter_job<S, Tap>& job)
{
    detail::vectorised([&] {
        if (job.lanes == 1 && job.length * sizeof(S) >= sizeof(floats))
            for (int64_t first = 0; first < std::min(job.interpolation, job.outputs); first++)
                along_time(job, first);
        else
            for (int64_t k = 0; k < job.outputs; k++)
                across_lanes(job.out + k * job.lanes, job.samples_for(k), job.taps_for(k),
                             job.length, job.lanes);
    });
}

template void run_cpu(const direct_filter_job<float, float>&);
template void run_cpu(const direct_filter_job<cf32, float>&);
template void run_cpu(const direct_filter_job<cf32, cf32>&);

} // namespace gr::gpudsp
