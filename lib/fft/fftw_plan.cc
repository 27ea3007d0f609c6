#include "fft/fftw_plan.h"

#include "core/support.h"
#include "device/host_memory.h"

#include <gnuradio/gpudsp/generate.h>

#include <fftw3.h>

#include <array>
#include <cstring>

namespace gr::gpudsp {
namespace {

planner_lock lock_planner = []() -> std::shared_ptr<void> {
    static std::mutex own;
    return std::make_shared<std::lock_guard<std::mutex>>(own);
};

template <class T>
struct fftw_api;
template <>
struct fftw_api<float> {
    using complex = fftwf_complex;
    using plan = fftwf_plan;
    static constexpr auto make = fftwf_plan_many_dft;
    static constexpr auto execute = fftwf_execute_dft;
    static constexpr auto destroy = fftwf_destroy_plan;
};
template <>
struct fftw_api<double> {
    using complex = fftw_complex;
    using plan = fftw_plan;
    static constexpr auto make = fftw_plan_many_dft;
    static constexpr auto execute = fftw_execute_dft;
    static constexpr auto destroy = fftw_destroy_plan;
};

bool simd_aligned(const void* address) { return reinterpret_cast<uintptr_t>(address) % 32 == 0; }

/// The loops are spelt out in components, and free of branches, so that they vectorise.
template <class T, class S>
void weigh(cx<T>* __restrict out, const S* __restrict in, const cx<T>* __restrict weights, T scale,
           int64_t count)
{
    if (weights)
        for (int64_t i = 0; i < count; i++) {
            const cx<T> product = cx<T>{weights[i].re, weights[i].im} * as_complex(in[i]);
            out[i].re = scale * product.re;
            out[i].im = scale * product.im;
        }
    else
        for (int64_t i = 0; i < count; i++) {
            out[i].re = scale * as_complex(in[i]).re;
            out[i].im = scale * as_complex(in[i]).im;
        }
}

} // namespace

void share_fftw_planner(planner_lock lock) { lock_planner = lock; }

template <class T>
struct fftw_transform<T>::plans {
    using api = fftw_api<T>;

    cx<T>* buffer(int which)
    {
        if (!buffers[which]) {
            buffers[which] = allocate_host(batch * size * sizeof(cx<T>));
            std::memset(buffers[which].get(), 0, batch * size * sizeof(cx<T>));
        }
        return reinterpret_cast<cx<T>*>(buffers[which].get());
    }
    static typename api::complex* as_fftw(const void* samples)
    {
        return static_cast<typename api::complex*>(const_cast<void*>(samples));
    }
    typename api::plan plan(bool forward)
    {
        const bool measure = lengths.size() == 1 && is_measured_by_fftw(size);
        if (!by_direction[forward]) {
            const auto lock = lock_planner();
            by_direction[forward] = api::make(
                int(lengths.size()), lengths.data(), int(batch), as_fftw(buffer(0)), nullptr, 1,
                int(size), as_fftw(buffer(1)), nullptr, 1, int(size),
                forward ? FFTW_FORWARD : FFTW_BACKWARD, measure ? FFTW_MEASURE : FFTW_ESTIMATE);
        }
        return by_direction[forward];
    }

    std::vector<int> lengths;
    int64_t size = 0, batch = 0;
    std::array<memory, 2> buffers;
    std::array<typename api::plan, 2> by_direction{};
};

template <class T>
fftw_transform<T>::fftw_transform(const std::vector<int64_t>& lengths)
    : d_plans(std::make_unique<plans>())
{
    d_plans->lengths.assign(lengths.begin(), lengths.end());
    d_plans->size = saturating_product(lengths);
    d_plans->batch = std::max<int64_t>(1, 1024 / d_plans->size);
    d_plans->buffer(0); // so that a lack of memory shows now
    d_plans->buffer(1);
}

template <class T>
fftw_transform<T>::~fftw_transform()
{
    const auto lock = lock_planner();
    for (const auto plan : d_plans->by_direction)
        if (plan)
            plans::api::destroy(plan);
}

template <class T>
void fftw_transform<T>::plan(bool forward)
{
    d_plans->plan(forward);
}

template <class T>
void fftw_transform<T>::run(const fft_job<T>& job)
{
    plans& p = *d_plans;
    const auto plan = p.plan(job.forward);
    for (int64_t first = 0; first < job.count; first += p.batch) {
        const int64_t count = std::min(p.batch, job.count - first), start = first * p.size;
        const cx<T>* in = static_cast<const cx<T>*>(job.in) + (job.real_input ? 0 : start);
        cx<T>* const out = job.out + start;
        const bool whole = count == p.batch;
        if (job.changes_input() || !whole || !simd_aligned(in) || in == out) {
            detail::vectorised([&, staged = p.buffer(0)] {
                for (int64_t at = 0; at < count * p.size; at += p.size)
                    if (job.real_input)
                        weigh(staged + at, static_cast<const T*>(job.in) + start + at, job.before,
                              T(1), p.size);
                    else
                        weigh(staged + at, in + at, job.before, T(1), p.size);
            });
            in = p.buffer(0);
        }
        cx<T>* const result =
            job.changes_output() || !whole || !simd_aligned(out) ? p.buffer(1) : out;
        plans::api::execute(plan, plans::as_fftw(in), plans::as_fftw(result));
        if (result != out)
            detail::vectorised([&] {
                for (int64_t at = 0; at < count * p.size; at += p.size)
                    weigh(out + at, result + at, job.after, job.scale, p.size);
            });
    }
}

template class fftw_transform<float>;
template class fftw_transform<double>;

} // namespace gr::gpudsp
