#pragma once

// Cutting a call's work to fit memory and time.

#include <gnuradio/gpudsp/op.h>

#include <algorithm>
#include <cmath>

namespace gr::gpudsp {

/// How many items, each of `size` values, an op may keep in scratch memory at once.
template <class T>
int64_t scratch_items(const device& on, int64_t size)
{
    return std::max<int64_t>(1, (on.is_cuda() ? 64 << 20 : 256 << 10) / int64_t(sizeof(T)) / size);
}

/// Cuts `wanted` items to the frames that take a fraction of a second, at `operations` each, and
/// at least one. A flowgraph can only stop between calls.
inline int64_t items_for_a_moment(const op& owner, int64_t wanted, double operations)
{
    const double frames = (owner.device().is_cuda() ? 1e12 : 1e9) / operations;
    return int64_t(std::min(double(wanted),
                            std::max(1.0, std::floor(frames)) * double(owner.shape().frame_in)));
}

/// Calls work(first, count) for pieces of `total` items, of at most `max` each.
template <class Work>
void in_pieces(int64_t total, int64_t max, const Work& work)
{
    for (int64_t first = 0; first < total; first += max)
        work(first, std::min(max, total - first));
}

} // namespace gr::gpudsp
