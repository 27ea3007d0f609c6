#pragma once

#include <gnuradio/gpudsp/api.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

namespace gr::gpudsp {

/// Owned memory. Releasing device memory waits for the work that is queued on the device.
using memory = std::shared_ptr<char>;

/// A point in a queue.
class GPUDSP_API event {
public:
    virtual ~event() = default;
    /// Blocks until the queue has passed this point.
    virtual void wait() = 0;
    virtual bool done() = 0;
};
using event_ptr = std::shared_ptr<event>;

/// Work that runs in order on one device. Only finish() blocks.
class GPUDSP_API queue {
public:
    virtual ~queue() = default;

    void upload(void* to, const void* from, size_t bytes);
    void download(void* to, const void* from, size_t bytes);
    virtual void copy(void* to, const void* from, size_t bytes) = 0;
    virtual void zero(void* to, size_t bytes) = 0;
    /// Runs host code in turn. Not for CUDA queues.
    virtual void call(std::function<void()> task) = 0;

    virtual event_ptr record() = 0;
    /// Holds later work back until `other`, an event of the same device, has passed.
    virtual void wait_for(event& other) = 0;
    virtual void finish() = 0;

    /// The cudaStream_t, or null when the queue is not a CUDA one.
    virtual void* cuda_stream() const { return nullptr; }

    // For the library's own use.

    /// In a dry run, kernels are loaded but not launched, and copy() and call() do nothing.
    bool is_dry_run() const { return d_dry_run; }
    void set_dry_run(bool dry_run) { d_dry_run = dry_run; }

protected:
    virtual bool crosses_bus() const { return true; }

private:
    bool d_dry_run = false;
};

class GPUDSP_API device {
public:
    virtual ~device() = default;

    /// Opens "auto", "cpu", "cuda" or "cuda:N". An empty name means $GPUDSP_DEVICE, else "auto".
    static device& open(const std::string& name = "");

    /// "cpu" or "cuda:N".
    virtual std::string name() const = 0;
    virtual std::string description() const = 0;
    /// Whether the device computes in the host's memory.
    virtual bool is_host() const { return false; }
    virtual bool is_cuda() const { return false; }
    virtual size_t total_bytes() const = 0;
    virtual size_t free_bytes() const = 0;

    /// Makes this the calling thread's device.
    virtual void activate() {}
    virtual std::unique_ptr<queue> make_queue() = 0;
    virtual memory allocate(size_t bytes) = 0;

    // For the library's own use.

    /// Memory mapped twice in a row. `bytes` is a multiple of ring_granule().
    virtual memory allocate_ring(size_t bytes) = 0;
    virtual size_t ring_granule() const;

    /// Page-locks host memory for as long as the result lives. Null when the system refuses.
    virtual memory pin(char* host, size_t bytes);
    /// Whether kernels reach pinned memory by its address on the host. Under WSL they do not.
    virtual bool takes_host_pointers() const { return true; }
};

struct transfer_totals {
    uint64_t uploaded, downloaded;
};

/// The bytes that have crossed the bus in this process.
GPUDSP_API transfer_totals transferred();

} // namespace gr::gpudsp
