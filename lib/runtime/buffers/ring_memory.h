#pragma once

#include <gnuradio/gpudsp/device.h>

namespace gr::gpudsp {

/// Memory addressed by position in a stream of bytes. Its first `overhang` bytes are seen again
/// after its end, so that a stretch may cross the end in one piece.
struct ring_memory {
    memory start;
    int64_t bytes = 0, overhang = 0;

    /// Zeroed and mapped twice; page-locked for `owner` if the system allows.
    static ring_memory on_host(device& owner, int64_t bytes, bool* is_pinned);
    /// Mapped twice, unless it is small. `longest_step` bytes are contiguous from any position.
    static ring_memory on_device(device& owner, int64_t bytes, int64_t longest_step);

    int64_t offset_of(int64_t position) const { return (position % bytes + bytes) % bytes; }
    char* at(int64_t position) const { return start.get() + offset_of(position); }
    int64_t contiguous_from(int64_t position) const
    {
        return bytes + overhang - offset_of(position);
    }
    /// Unless the memory is mapped twice, makes the overhang and the start agree after a write.
    void copy_overhang(queue& writer, int64_t begin, int64_t end) const;
};

} // namespace gr::gpudsp
