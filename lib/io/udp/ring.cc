#include "io/udp/ring.h"

#include "device/host_memory.h"

#include <algorithm>
#include <cstring>

namespace gr::gpudsp {
namespace {

constexpr size_t max_waiting_tags = 1 << 16; // every gap has one

/// A card's memory is a fair guide to the streams that it is given.
int64_t capacity_for(const device& reader)
{
    const int64_t mebibytes = reader.is_cuda() ? int64_t(reader.total_bytes() >> 27) : 0;
    return std::clamp<int64_t>(mebibytes, 32, 256) << 20;
}

} // namespace

udp_ring::udp_ring(device& reader, int64_t sample_bytes)
    : d_sample_bytes(sample_bytes), d_capacity(capacity_for(reader)),
      d_memory(pinned(reader, allocate_host_ring(d_capacity), 2 * d_capacity))
{
}

bool udp_ring::wait_for_room(int64_t bytes, bool publishes)
{
    std::unique_lock lock(d_mutex);
    if (publishes)
        d_published = d_appended;
    d_freed.wait(lock, [&] {
        return d_is_closed ||
               (d_written + bytes <= d_released + d_capacity && d_tags.size() < max_waiting_tags);
    });
    return !d_is_closed;
}

void udp_ring::append(const char* packed, int64_t samples)
{
    if (packed != tail())
        std::memcpy(tail(), packed, samples * d_sample_bytes);
    d_written += samples * d_sample_bytes;
    d_appended += samples;
}

void udp_ring::append_gap(int64_t samples)
{
    const std::lock_guard lock(d_mutex);
    d_gaps.push_back({d_appended, samples});
    d_appended += samples;
}

void udp_ring::add_tag(op_tag tag)
{
    tag.offset += d_appended;
    tag.names_its_block = true;
    const std::lock_guard lock(d_mutex);
    d_tags.push_back(std::move(tag));
}

void udp_ring::fail(std::exception_ptr failure)
{
    const std::lock_guard lock(d_mutex);
    d_failure = std::move(failure);
}

int64_t udp_ring::available()
{
    const std::lock_guard lock(d_mutex);
    if (d_failure)
        std::rethrow_exception(d_failure);
    return d_published - d_taken;
}

udp_ring::stretch udp_ring::take(int64_t samples)
{
    stretch taken{d_memory.get() + d_read % d_capacity, samples * d_sample_bytes};
    const int64_t end = d_taken + samples;
    const std::lock_guard lock(d_mutex);
    while (!d_gaps.empty() && d_gaps.front().first < end) {
        gap& next = d_gaps.front();
        const int64_t part = std::min(next.samples, end - next.first);
        taken.gaps.push_back({next.first - d_taken, part});
        taken.packed_bytes -= part * d_sample_bytes;
        next = {next.first + part, next.samples - part};
        if (next.samples == 0)
            d_gaps.pop_front();
    }
    for (; !d_tags.empty() && d_tags.front().offset < end; d_tags.pop_front()) {
        taken.tags.push_back(std::move(d_tags.front()));
        taken.tags.back().offset -= d_taken;
    }
    d_read += taken.packed_bytes;
    d_taken = end;
    return taken;
}

void udp_ring::release(int64_t bytes)
{
    const std::lock_guard lock(d_mutex);
    d_released += bytes;
    d_freed.notify_one();
}

void udp_ring::close()
{
    const std::lock_guard lock(d_mutex);
    d_is_closed = true;
    d_freed.notify_one();
}

void udp_ring::clear()
{
    d_written = d_appended = d_read = d_taken = d_published = d_released = 0;
    d_gaps.clear();
    d_tags.clear();
    d_failure = nullptr;
    d_is_closed = false;
}

} // namespace gr::gpudsp
