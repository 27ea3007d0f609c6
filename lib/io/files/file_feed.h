#pragma once

#include "io/files/read_ahead.h"

#include <gnuradio/gpudsp/op.h>

#include <deque>
#include <functional>

namespace gr::gpudsp {

/// Hands a file's items to an op's calls, and keeps each chunk until the device has read it.
class file_feed {
public:
    /// Gets the address of `count` items, which come `first` items into the call.
    using consumer = std::function<void(const char* items, int64_t first, int64_t count)>;

    file_feed(const op& owner, sample_file file, const read_span& span);

    sample_file& file() { return d_file; }
    const sample_file& file() const { return d_file; }
    /// The items in one pass.
    int64_t length() const { return d_span.bytes / d_span.unit; }
    /// The next item. It goes on counting through repeats.
    int64_t position() const { return d_position; }
    bool has_ended() const { return d_has_ended; }

    /// Call with no work queued, and not for a pipe.
    void seek(int64_t item);
    /// How many of `wanted` items have been read. It waits briefly for the first.
    int64_t ready(int64_t wanted);
    /// The most that ready() gives. Call after it.
    int64_t largest_call_bytes() const;
    /// `use` enqueues the work that reads the items.
    void take(int64_t items, const consumer& use);

private:
    const op& d_owner;
    sample_file d_file;
    read_span d_span;
    std::unique_ptr<read_ahead> d_reader;
    std::deque<event_ptr> d_uploads;
    int64_t d_chunk = 0, d_used = 0;
    std::atomic<int64_t> d_position{0};
    bool d_has_ended = false;
};

} // namespace gr::gpudsp
