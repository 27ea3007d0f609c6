#include "runtime/buffers/ring_memory.h"

#include "device/host_memory.h"

#include <algorithm>

namespace gr::gpudsp {
namespace {

int64_t round_up(int64_t bytes, size_t granule)
{
    const auto unit = int64_t(granule);
    return (bytes + unit - 1) / unit * unit;
}

} // namespace

ring_memory ring_memory::on_host(device& owner, int64_t bytes, bool* is_pinned)
{
    bytes = round_up(bytes, page_bytes());
    return {pinned(owner, allocate_host_ring(bytes), 2 * bytes, is_pinned), bytes, bytes};
}

ring_memory ring_memory::on_device(device& owner, int64_t bytes, int64_t longest_step)
{
    // A GPU maps 2 MiB at a time, which thousands of thin streams cannot afford.
    const int64_t small = round_up(bytes, page_bytes());
    if (2 * small <= int64_t(owner.ring_granule()) && longest_step < small) {
        // Blocks that share the ring's memory may take a quarter of it at a time.
        const int64_t overhang = std::max(small / 4, longest_step);
        return {owner.allocate(small + overhang), small, overhang};
    }
    bytes = round_up(bytes, owner.ring_granule());
    return {owner.allocate_ring(bytes), bytes, bytes};
}

void ring_memory::copy_overhang(queue& writer, int64_t begin, int64_t end) const
{
    if (overhang == bytes)
        return;
    const int64_t first = offset_of(begin), last = first + (end - begin);
    if (first < overhang)
        writer.copy(at(begin) + bytes, at(begin), std::min(last, overhang) - first);
    if (last > bytes)
        writer.copy(start.get(), start.get() + bytes, last - bytes);
}

} // namespace gr::gpudsp
