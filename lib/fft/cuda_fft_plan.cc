#include "fft/cuda_fft_plan.h"

#include <gnuradio/gpudsp/launch.h>

#include <cufft.h>

#include <shared_mutex>

namespace gr::gpudsp {
namespace {

/// Held alone to make or destroy a plan, and shared to run one: with several blocks planning at
/// once, CUDA 13.0's cuFFT has faulted.
std::shared_mutex library;

void check_cufft(cufftResult status, const char* action, const device& on)
{
    if (status == CUFFT_ALLOC_FAILED)
        throw std::runtime_error(text("out of memory on ", on.name(), " while ", action, ": ",
                                      on.free_bytes(), " bytes free"));
    if (status != CUFFT_SUCCESS)
        throw std::runtime_error(
            text("cuFFT failed while ", action, ", with status ", int(status)));
}

cufftResult execute(cufftHandle plan, const cf32* in, cf32* out, int direction)
{
    return cufftExecC2C(plan, reinterpret_cast<cufftComplex*>(const_cast<cf32*>(in)),
                        reinterpret_cast<cufftComplex*>(out), direction);
}

cufftResult execute(cufftHandle plan, const cf64* in, cf64* out, int direction)
{
    return cufftExecZ2Z(plan, reinterpret_cast<cufftDoubleComplex*>(const_cast<cf64*>(in)),
                        reinterpret_cast<cufftDoubleComplex*>(out), direction);
}

} // namespace

template <class T>
cufft_transform<T>::cufft_transform(device& on, queue& through, const std::vector<int64_t>& lengths)
    : d_device(on), d_queue(through), d_lengths(lengths.begin(), lengths.end()),
      d_size(saturating_product(lengths))
{
    plan_for(1); // so that a size that cannot work fails now
}

template <class T>
cufft_transform<T>::~cufft_transform()
{
    const std::unique_lock alone(library);
    for (const auto& [batch, plan] : d_plans)
        cufftDestroy(plan);
}

template <class T>
int cufft_transform<T>::plan_for(int64_t batch)
{
    if (const auto known = d_plans.find(batch); known != d_plans.end())
        return known->second;
    const std::unique_lock alone(library);
    const char* action = "planning an FFT";
    cufftHandle plan = 0;
    check_cufft(cufftCreate(&plan), action, d_device);
    try {
        size_t work_bytes = 0;
        check_cufft(cufftSetAutoAllocation(plan, 0), action, d_device);
        check_cufft(cufftMakePlanMany64(plan, int(d_lengths.size()), d_lengths.data(), nullptr, 1,
                                        d_size, nullptr, 1, d_size,
                                        std::is_same_v<T, float> ? CUFFT_C2C : CUFFT_Z2Z, batch,
                                        &work_bytes),
                    action, d_device);
        check_cufft(cufftSetStream(plan, static_cast<cudaStream_t>(d_queue.cuda_stream())), action,
                    d_device);
        // Planning may fill tables on the default stream, which ours does not wait for.
        check_cuda(cudaStreamSynchronize(cudaStreamLegacy), action);
        d_work_area.reserve(d_device, std::max<int64_t>(1, int64_t(work_bytes)));
    } catch (...) {
        cufftDestroy(plan);
        throw;
    }
    return d_plans[batch] = plan;
}

template <class T>
void cufft_transform<T>::run_batch(const cx<T>* in, cx<T>* out, int64_t batch, bool forward)
{
    const cufftHandle plan = plan_for(batch);
    const std::shared_lock running(library);
    check_cufft(cufftSetWorkArea(plan, d_work_area.get()), "running an FFT", d_device);
    check_cufft(execute(plan, in, out, forward ? CUFFT_FORWARD : CUFFT_INVERSE), "running an FFT",
                d_device);
}

template <class T>
void cufft_transform<T>::warm_up(int64_t largest_batch, bool forward)
{
    if (largest_batch <= d_largest_warm_batch[forward])
        return;
    // cuFFT loads a kernel when it first runs it, so each plan runs once.
    const memory zeros = allocate_zeros(d_device, d_queue, largest_batch * d_size * sizeof(cx<T>));
    auto* samples = reinterpret_cast<cx<T>*>(zeros.get());
    for (int64_t batch = largest_batch; batch > 0; batch /= 2)
        run_batch(samples, samples, batch, forward);
    d_largest_warm_batch[forward] = largest_batch;
}

template <class T>
void cufft_transform<T>::run(const cx<T>* in, cx<T>* out, int64_t count, bool forward)
{
    // A plan serves one batch size. Powers of two keep the plans few, whatever the calls.
    const int64_t largest = std::max<int64_t>(1, (int64_t(512) << 20) / sizeof(cx<T>) / d_size);
    for (int64_t done = 0; done < count;) {
        const int64_t batch = int64_t(1) << (log2_up(std::min(count - done, largest) + 1) - 1);
        if (d_queue.is_dry_run())
            return warm_up(batch, forward);
        run_batch(in + done * d_size, out + done * d_size, batch, forward);
        done += batch;
    }
}

template class cufft_transform<float>;
template class cufft_transform<double>;

} // namespace gr::gpudsp
