#pragma once

#include <gnuradio/gpudsp/launch.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <vector>

namespace gr::gpudsp {

/// Making and destroying an event costs more than recording one.
class event_pool {
public:
    /// The pool's GPU must be current.
    cudaEvent_t take()
    {
        cudaEvent_t found = nullptr;
        if (const std::lock_guard lock(d_mutex); !d_spare.empty()) {
            found = d_spare.back();
            d_spare.pop_back();
            return found;
        }
        check_cuda(cudaEventCreateWithFlags(&found, cudaEventDisableTiming), "creating an event");
        return found;
    }
    /// A stream that was told to wait for it is not affected by its next use.
    void operator()(cudaEvent_t used)
    {
        const std::lock_guard lock(d_mutex);
        d_spare.push_back(used);
    }

private:
    std::mutex d_mutex;
    std::vector<cudaEvent_t> d_spare;
};

/// A stream takes over half a MiB of the GPU's memory, and the GPU runs only a few at once, so
/// beyond these the queues share. That cannot deadlock: a queue only waits for earlier work.
class stream_pool {
public:
    std::shared_ptr<CUstream_st> take()
    {
        const std::lock_guard lock(d_mutex);
        auto& least_used =
            *std::min_element(d_streams.begin(), d_streams.end(), [](const auto& a, const auto& b) {
                return a.use_count() < b.use_count();
            });
        if (auto shared = least_used.lock())
            return shared;
        cudaStream_t made = nullptr;
        check_cuda(cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking), "creating a stream");
        std::shared_ptr<CUstream_st> owned(made, cudaStreamDestroy);
        least_used = owned;
        return owned;
    }

private:
    std::mutex d_mutex;
    std::array<std::weak_ptr<CUstream_st>, 128> d_streams;
};

} // namespace gr::gpudsp
