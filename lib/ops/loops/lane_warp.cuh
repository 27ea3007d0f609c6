#pragma once

// With several lanes, a GPU gives each a warp. All of its threads step the loop alike, and they
// share out the work that does not wait for the loop.

#include "core/prefetch.h"
#include "ops/loops/loop.h"

#ifdef __CUDA_ARCH__
namespace gr::gpudsp {

__device__ __forceinline__ int place_in_warp() { return int(threadIdx.x % warp); }

/// The value of the thread at `place`.
__device__ __forceinline__ float shuffled(float own, int place)
{
    return __shfl_sync(~0U, own, place);
}
__device__ __forceinline__ cf32 shuffled(cf32 own, int place)
{
    return {shuffled(own.re, place), shuffled(own.im, place)};
}

/// Calls take(sample, count) for a warp's worth of items at a time, and moves `now` past them. Each
/// thread has one sample, which is loaded a batch ahead.
template <class S, class Take>
__device__ __forceinline__ void in_warp_batches(const loop_ports& ports, loop_place& now,
                                                int64_t end, int64_t lane, const Take& take)
{
    const auto own_from = [&](int64_t first) {
        return ports.input<S>(minimum(first + place_in_warp(), end - 1), lane);
    };
    for (S next = *own_from(now.index); now.index < end; now.written = now.index) {
        const int count = int(minimum<int64_t>(warp, end - now.index));
        const S sample = next;
        next = *own_from(now.index + warp);
        // The compiler may wait for that load at once, so it should find the sample in the cache.
        prefetch(own_from(now.index + 2 * warp));
        take(sample, count);
        now.index += count;
    }
}

} // namespace gr::gpudsp
#endif
