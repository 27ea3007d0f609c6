#pragma once

#include "base/scalar.h"

#include <algorithm>

namespace gr::gpudsp {

/// What a multiprocessor of every card holds.
constexpr int max_threads = 1024, registers_in_all = 1 << 16;

/// How many thread blocks of a kernel a multiprocessor runs at once; at least 1.
inline int resident_blocks_for(int threads, int registers, int shared_bytes,
                               int shared_bytes_in_all)
{
    const int in_warps = int(divide_up(threads, warp)) * warp;
    return std::max(
        1, std::min({registers_in_all / (in_warps * registers),
                     shared_bytes_in_all / std::max(shared_bytes, 1), max_threads / in_warps}));
}

} // namespace gr::gpudsp
