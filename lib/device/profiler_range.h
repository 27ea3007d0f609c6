#pragma once

namespace gr::gpudsp {

/// Names the enclosing scope in Nsight's timeline.
class profiler_range {
public:
    explicit profiler_range(const char* name);
    ~profiler_range(); // NOLINT(performance-trivially-destructible): not so with CUDA
    profiler_range(const profiler_range&) = delete;
    profiler_range& operator=(const profiler_range&) = delete;
};

} // namespace gr::gpudsp
