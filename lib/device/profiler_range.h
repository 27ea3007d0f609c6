#pragma once

#include <gnuradio/gpudsp/api.h>

namespace gr::gpudsp {

/// Names the enclosing scope in Nsight's timeline.
class GPUDSP_API profiler_range {
public:
    explicit profiler_range(const char* name);
    ~profiler_range(); // NOLINT(performance-trivially-destructible): not so with CUDA
    profiler_range(const profiler_range&) = delete;
    profiler_range& operator=(const profiler_range&) = delete;
};

} // namespace gr::gpudsp
