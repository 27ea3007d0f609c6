#pragma once

#include <gnuradio/gpudsp/op.h>

#include <condition_variable>
#include <deque>

namespace gr::gpudsp {

/// Carries a stream from the thread that receives it to the op. Its samples lie packed in pinned
/// memory, where gaps take no room.
class udp_ring {
public:
    struct gap {
        int64_t first, samples;
    };
    /// Gaps and tags count from its first sample.
    struct stretch {
        const char* packed;
        int64_t packed_bytes;
        std::vector<gap> gaps;
        std::vector<op_tag> tags;
    };

    udp_ring(device& reader, int64_t sample_bytes);

    int64_t capacity() const { return d_capacity; }

    // For the writer.

    char* tail() const { return d_memory.get() + d_written % d_capacity; }
    /// Waits until `bytes` more may be appended, and is false once closed. With `publishes`, it
    /// first lets the reader have what was appended.
    bool wait_for_room(int64_t bytes, bool publishes);
    /// Samples that are already at tail() are not copied.
    void append(const char* packed, int64_t samples);
    void append_gap(int64_t samples);
    /// Its offset counts from the next sample. Offsets must not fall.
    void add_tag(op_tag tag);
    void fail(std::exception_ptr failure);

    // For the reader.

    /// Throws the writer's failure.
    int64_t available();
    stretch take(int64_t samples);
    /// Frees the oldest of the bytes taken.
    void release(int64_t bytes);
    /// Ends the writer's waits.
    void close();
    /// Empties and opens it. Call with no writer.
    void clear();

private:
    int64_t d_sample_bytes, d_capacity;
    memory d_memory;
    int64_t d_written = 0, d_appended = 0; // the writer's bytes and samples
    int64_t d_read = 0, d_taken = 0;       // the reader's

    std::mutex d_mutex;
    std::condition_variable d_freed;
    int64_t d_published = 0, d_released = 0;
    std::deque<gap> d_gaps;
    std::deque<op_tag> d_tags;
    std::exception_ptr d_failure;
    bool d_is_closed = false;
};

} // namespace gr::gpudsp
