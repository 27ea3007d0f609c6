#include "base/text.h"
#include "device/backends.h"
#include "device/cuda_nvrtc.h"
#include "device/cuda_pools.h"
#include "device/cuda_ring.h"
#include "device/pretence.h"
#include "device/profiler_range.h"

#include <gnuradio/gpudsp/launch.h>

#include <nvtx3/nvToolsExt.h>

#include <atomic>
#include <future>
#include <map>
#include <mutex>

namespace gr::gpudsp {
namespace {

std::string version_text(int version) { return text(version / 1000, '.', version % 1000 / 10); }

int attribute(cudaDeviceAttr which)
{
    int gpu = 0, value = 0;
    check_cuda(cudaGetDevice(&gpu), "querying the GPU");
    check_cuda(cudaDeviceGetAttribute(&value, which, gpu), "querying the GPU");
    return value;
}

class cuda_event : public event {
public:
    cuda_event(event_pool& pool, cudaStream_t stream) : d_event(pool.take(), pool)
    {
        check_cuda(cudaEventRecord(d_event.get(), stream), "recording an event");
    }
    void wait() override
    {
        // CUDA spins while it waits; of a channelizer's hundreds of readers, one may.
        const std::lock_guard lock(d_waiter);
        if (!d_passed)
            check_cuda(cudaEventSynchronize(d_event.get()), "running queued work");
        d_passed = true;
    }
    bool done() override
    {
        if (d_passed)
            return true;
        const cudaError_t status = cudaEventQuery(d_event.get());
        if (status == cudaErrorNotReady)
            return false;
        check_cuda(status, "running queued work");
        return d_passed = true;
    }
    void precede(cudaStream_t stream)
    {
        if (!d_passed)
            check_cuda(cudaStreamWaitEvent(stream, d_event.get()), "ordering two streams");
    }

private:
    std::unique_ptr<CUevent_st, event_pool&> d_event;
    std::mutex d_waiter;
    std::atomic<bool> d_passed{false};
};

class cuda_queue : public queue {
public:
    cuda_queue(stream_pool& streams, event_pool& events)
        : d_events(events), d_owner(streams.take()), d_stream(d_owner.get())
    {
    }
    ~cuda_queue() override { cudaStreamSynchronize(d_stream); }

private:
    void copy(void* to, const void* from, size_t bytes) override
    {
        if (bytes && !is_dry_run())
            check_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, d_stream), "copying");
    }
    void zero(void* to, size_t bytes) override
    {
        if (bytes)
            check_cuda(cudaMemsetAsync(to, 0, bytes, d_stream), "clearing memory");
    }
    void call(std::function<void()> /*task*/) override
    {
        throw std::logic_error("host code was queued on a GPU");
    }
    event_ptr record() override { return std::make_shared<cuda_event>(d_events, d_stream); }
    void wait_for(event& other) override { dynamic_cast<cuda_event&>(other).precede(d_stream); }
    void finish() override { check_cuda(cudaStreamSynchronize(d_stream), "running queued work"); }
    void* cuda_stream() const override { return d_stream; }

    event_pool& d_events;
    std::shared_ptr<CUstream_st> d_owner;
    cudaStream_t d_stream;
};

/// CUDA refuses to register memory twice, and several blocks may read one stock buffer.
class pin_counts {
public:
    bool add(char* host, size_t bytes)
    {
        const std::lock_guard lock(d_mutex);
        if (!d_counts.count(host) &&
            cudaHostRegister(host, bytes, cudaHostRegisterPortable | cudaHostRegisterMapped) !=
                cudaSuccess) {
            cudaGetLastError();
            return false;
        }
        d_counts[host]++;
        return true;
    }
    void remove(char* host)
    {
        const std::lock_guard lock(d_mutex);
        if (--d_counts[host] == 0) {
            d_counts.erase(host);
            cudaHostUnregister(host);
        }
    }

private:
    std::mutex d_mutex;
    std::map<char*, int> d_counts;
};

class cuda_device final : public device {
public:
    explicit cuda_device(int index) : d_index(index)
    {
        // The first block would wait for NVRTC to load, so that overlaps the making of the context.
        const std::future<int> loading = std::async(nvrtc_architecture_for, 0);
        check_cuda(cudaGetDeviceProperties(&d_properties, index), "querying the GPU");
        activate();
        d_granule = cuda_ring_granule(index);
        d_takes_host_pointers =
            !d_is_small && attribute(cudaDevAttrCanUseHostPointerForRegisteredMem) != 0;
    }

private:
    std::string name() const override { return text("cuda:", d_index); }
    std::string description() const override { return d_properties.name; }
    bool is_cuda() const override { return true; }
    size_t total_bytes() const override
    {
        return d_is_small ? small_card::memory_bytes : d_properties.totalGlobalMem;
    }
    size_t free_bytes() const override
    {
        size_t free = 0, total = 0;
        make_current();
        check_cuda(cudaMemGetInfo(&free, &total), "asking for the free memory");
        // Such a GPU shares the host's memory, and CUDA counts the page cache as taken.
        if (d_properties.integrated)
            return std::max(free, open("cpu").free_bytes());
        return d_is_small
                   ? std::min(free, total_bytes() - std::min<size_t>(d_allocated, total_bytes()))
                   : free;
    }
    /// Holds a pretended small card to its memory.
    memory counted(const memory& allocated, size_t bytes)
    {
        if (!d_is_small)
            return allocated;
        if (bytes > free_bytes())
            throw out_of_memory(*this, bytes);
        d_allocated += bytes;
        return {allocated.get(),
                [this, allocated, bytes](char* /*start*/) { d_allocated -= bytes; }};
    }
    void make_current() const { check_cuda(cudaSetDevice(d_index), "opening the GPU"); }
    void activate() override { make_current(); }
    std::unique_ptr<queue> make_queue() override
    {
        activate();
        return std::make_unique<cuda_queue>(d_streams, d_events);
    }
    memory allocate(size_t bytes) override
    {
        activate();
        void* start = nullptr;
        const cudaError_t status = cudaMalloc(&start, bytes);
        if (status == cudaErrorMemoryAllocation) {
            cudaGetLastError();
            throw out_of_memory(*this, bytes);
        }
        check_cuda(status, "allocating memory");
        return counted({static_cast<char*>(start), cudaFree}, bytes);
    }
    memory allocate_ring(size_t bytes) override
    {
        activate();
        if (const memory ring = allocate_cuda_ring(d_index, bytes))
            return counted(ring, bytes);
        throw out_of_memory(*this, bytes);
    }
    size_t ring_granule() const override { return d_granule; }
    memory pin(char* host, size_t bytes) override
    {
        static auto& pins = *new pin_counts;
        activate();
        return pins.add(host, bytes) ? memory(host, [](char* at) { pins.remove(at); }) : nullptr;
    }
    bool takes_host_pointers() const override { return d_takes_host_pointers; }

    int d_index;
    bool d_is_small = pretends("small-card"), d_takes_host_pointers = false;
    std::atomic<size_t> d_allocated{0};
    cudaDeviceProp d_properties{};
    size_t d_granule = 0;
    stream_pool d_streams;
    event_pool d_events;
};

} // namespace

void check_cuda(cudaError_t status, const char* action)
{
    if (status == cudaSuccess)
        return;
    cudaGetLastError(); // or the next user of CUDA in this thread would be blamed
    if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorUnsupportedPtxVersion)
        throw std::runtime_error(text("this build has no code for this GPU: it was compiled for "
                                      "architectures " GPUDSP_CUDA_ARCHITECTURES
                                      "; build again with -DCMAKE_CUDA_ARCHITECTURES=",
                                      card_architecture()));
    throw std::runtime_error(text("CUDA failed while ", action, ": ", cudaGetErrorString(status)));
}

cuda_facts query_cuda()
{
    cuda_facts facts{version_text(CUDART_VERSION), "", GPUDSP_CUDA_ARCHITECTURES};
    if (int driver = 0; cudaDriverGetVersion(&driver) == cudaSuccess && driver > 0)
        facts.driver = version_text(driver);
    if (cudaGetDeviceCount(&facts.gpus) != cudaSuccess)
        facts.gpus = 0;
    return facts;
}

int card_architecture()
{
    return 10 * attribute(cudaDevAttrComputeCapabilityMajor) +
           attribute(cudaDevAttrComputeCapabilityMinor);
}

cuda_resources query_resources()
{
    if (pretends("small-card"))
        return {small_card::multiprocessors, small_card::shared_bytes, small_card::architecture};
    return {attribute(cudaDevAttrMultiProcessorCount),
            attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin), card_architecture()};
}

void require_shared_memory(size_t bytes)
{
    if (const int present = query_resources().shared_bytes; bytes > size_t(present))
        throw std::runtime_error(
            text("a kernel needs ", bytes, " bytes of shared memory, and this GPU has ", present));
}

void detail::allow_shared_memory(const void* kernel, size_t bytes)
{
    // The limit belongs to the kernel, which other blocks may be about to launch, so it only grows.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    cudaFuncAttributes now;
    check_cuda(cudaFuncGetAttributes(&now, kernel), "loading a kernel");
    if (int(bytes) <= now.maxDynamicSharedSizeBytes)
        return;
    require_shared_memory(bytes + now.sharedSizeBytes);
    check_cuda(
        cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, int(bytes)),
        "reserving shared memory");
}

std::string cuda_obstacle()
{
    const cuda_facts facts = query_cuda();
    if (facts.gpus > 0)
        return {};
    if (facts.driver.empty())
        return "no NVIDIA driver is installed";
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaErrorInsufficientDriver)
        return text("the NVIDIA driver serves CUDA ", facts.driver, " and this build needs ",
                    facts.runtime, "; update the driver");
    return text("CUDA finds no GPU (", cudaGetErrorString(status),
                "); check nvidia-smi and CUDA_VISIBLE_DEVICES");
}

std::unique_ptr<device> make_cuda_device(int index)
{
    if (const int gpus = query_cuda().gpus; index >= gpus)
        throw std::invalid_argument(
            text("device is \"cuda:", index, "\"; this machine has cuda:0 to cuda:", gpus - 1));
    return std::make_unique<cuda_device>(index);
}

profiler_range::profiler_range(const char* name) { nvtxRangePushA(name); }
profiler_range::~profiler_range() { nvtxRangePop(); }

} // namespace gr::gpudsp
