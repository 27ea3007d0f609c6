#pragma once

#include "base/scalar.h"

#include <cstdint>
#include <cstring>

namespace gr::gpudsp {

template <class To, class From>
GPUDSP_HD To with_bits_of(From value)
{
    static_assert(sizeof(To) == sizeof(From));
    To same;
    memcpy(&same, &value, sizeof same);
    return same;
}

/// `count` is from 0 to 63.
GPUDSP_HD constexpr uint64_t low_bits(int count) { return (uint64_t(1) << count) - 1; }

GPUDSP_HD uint32_t parity(uint64_t word)
{
#ifdef __CUDA_ARCH__
    return __popcll(word) & 1;
#else
    // GCC 14 crashes on __builtin_parityll of a 32-bit value, once that is inlined into AVX2 code.
    return __builtin_parity(uint32_t(word ^ word >> 32));
#endif
}

/// The lowest `count` bits, from 1 to 32, in the opposite order.
GPUDSP_HD uint32_t reversed_bits(uint32_t word, int count)
{
    word = (word & 0x55555555) << 1 | (word >> 1 & 0x55555555);
    word = (word & 0x33333333) << 2 | (word >> 2 & 0x33333333);
    word = (word & 0x0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f);
    word = (word & 0x00ff00ff) << 8 | (word >> 8 & 0x00ff00ff);
    return (word << 16 | word >> 16) >> (32 - count);
}

} // namespace gr::gpudsp
