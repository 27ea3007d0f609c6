#pragma once

#include "base/scalar.h"

namespace gr::gpudsp {

/// Every thread of the warp calls it, and gets the total.
template <class T>
__device__ __forceinline__ T warp_sum(T own)
{
    GPUDSP_UNROLL
    for (int distance = warp / 2; distance > 0; distance /= 2)
        own += __shfl_xor_sync(~0U, own, distance);
    return own;
}
template <class T>
__device__ __forceinline__ cx<T> warp_sum(cx<T> own)
{
    return {warp_sum(own.re), warp_sum(own.im)};
}

} // namespace gr::gpudsp
