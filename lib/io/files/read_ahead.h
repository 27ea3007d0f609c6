#pragma once

#include "io/files/sample_file.h"

#include <gnuradio/gpudsp/device.h>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace gr::gpudsp {

/// Which bytes of a file to read. All are multiples of `unit`.
struct read_span {
    int64_t unit, offset;
    int64_t bytes; ///< INT64_MAX for all of a pipe
    bool repeat;
    int64_t skipped = 0; ///< at the start of the first pass
};

/// Threads that read a file, chunk by chunk, into a fixed pool of page-locked memory.
class read_ahead {
public:
    struct chunk {
        const char* data;
        int64_t bytes; ///< 0 at the end
    };

    read_ahead(sample_file& file, const read_span& span, device& for_device);
    ~read_ahead();
    read_ahead(const read_ahead&) = delete;
    read_ahead& operator=(const read_ahead&) = delete;

    int64_t chunk_bytes() const { return d_chunk_bytes; }
    int64_t slots() const { return int64_t(d_slots.size()); }

    /// Whether chunk `index` is read, waiting up to `patience` for it. Throws if reading failed.
    bool has(int64_t index, std::chrono::milliseconds patience);
    chunk get(int64_t index);
    /// Frees the oldest chunk's slot.
    void release_oldest();

private:
    struct slot {
        int64_t index = -1, bytes = 0;
    };
    void serve();
    int64_t fill(int64_t index, char* to);
    char* memory_of(int64_t index) const { return d_pool.get() + index % slots() * d_chunk_bytes; }

    sample_file& d_file;
    read_span d_span;
    int64_t d_chunk_bytes, d_piped = 0;
    memory d_pool;
    std::atomic<bool> d_cancelled{false};

    std::mutex d_mutex;
    std::condition_variable d_filled, d_freed;
    std::vector<slot> d_slots;
    int64_t d_claimed = 0, d_released = 0;
    bool d_ended = false;
    std::exception_ptr d_failure;
    std::vector<std::thread> d_threads;
};

} // namespace gr::gpudsp
