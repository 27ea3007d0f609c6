#pragma once

#include "runtime/buffers/ring_memory.h"

#include <deque>
#include <map>
#include <mutex>

namespace gr::gpudsp {

/// Orders the queues that write and read one ring. Blocks produce and consume as soon as their
/// work is enqueued, so the scheduler's counts say nothing about what the device has done.
class ring_storage {
public:
    using reader_id = const void*;

    /// `wake_writer` is called when an alias reader has made room.
    explicit ring_storage(std::function<void()> wake_writer = {});

    /// The writer sets it before anything flows.
    ring_memory memory;

    void before_write(queue& writer, int64_t end);
    void after_write(int64_t end, const event_ptr& written);
    void before_read(queue& reader, int64_t end);
    void after_read(reader_id reader, int64_t begin, int64_t end, const event_ptr& read);

    /// An alias reader reads through another block's output, out of the scheduler's sight.
    void add_alias_reader(reader_id reader);
    void remove_alias_reader(reader_id reader);
    /// The first byte that an alias reader has yet to read, or INT64_MAX.
    int64_t oldest_aliased_byte();

private:
    struct fence {
        int64_t position;
        event_ptr passed;
    };
    static void append(std::deque<fence>& fences, fence next);

    std::function<void()> d_wake_writer;
    std::mutex d_mutex;
    std::deque<fence> d_writes;                     // by where they end
    std::map<reader_id, std::deque<fence>> d_reads; // by where they begin
    std::map<reader_id, int64_t> d_alias_positions;
};

} // namespace gr::gpudsp
