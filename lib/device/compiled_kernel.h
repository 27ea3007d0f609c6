#pragma once

// Kernels that are compiled when they are needed, for the size and the card at hand.

#include "device/backends.h"

#include <optional>

namespace gr::gpudsp {

/// A kernel that calls `type::run(job)`. Only numbers and our own names may enter these strings.
struct kernel_recipe {
    std::string header; ///< a file named *_rtc.h
    std::string type;
    int threads;
    int registers; ///< that a thread should get
    int shared_bytes;
};

class compiled_kernel {
public:
    virtual ~compiled_kernel() = default;
    /// `Job` must be the type's own `job`.
    template <class Job>
    void launch(queue& on, int64_t blocks, const Job& job) const
    {
        if (blocks > 0 && !on.is_dry_run())
            enqueue(on, blocks, &job, sizeof job);
    }
    /// How many thread blocks the whole GPU runs at once.
    virtual int resident_blocks() const = 0;

private:
    virtual void enqueue(queue& on, int64_t blocks, const void* job, size_t job_bytes) const = 0;
};

/// Empty unless `on` is a GPU, and NVRTC is installed and can compile for it.
GPUDSP_API std::optional<cuda_resources> compiler_target(const device& on);

/// From this process, else from the cache on disk, else from the compiler. `on` must be current.
const compiled_kernel& compile_kernel(const device& on, const kernel_recipe& recipe);

} // namespace gr::gpudsp
