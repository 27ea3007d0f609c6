#pragma once

#ifdef __CUDA_ARCH__
namespace gr::gpudsp {

/// Brings the bytes at `place` as far as a GPU's second-level cache, and does not wait for them.
__device__ __forceinline__ void prefetch(const void* place)
{
    asm volatile("prefetch.global.L2 [%0];" ::"l"(place));
}

} // namespace gr::gpudsp
#endif
