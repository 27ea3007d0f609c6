#pragma once

// Blackman and Vigna's xoroshiro128+, in the form of 2016 that GNU Radio draws its noise from.

#include "core/maths.h"

namespace gr::gpudsp {

/// A polynomial over GF(2). The generator's step is linear, so n steps are x^n modulo the step's
/// characteristic polynomial, with a step in the place of x.
struct alignas(16) jump_polynomial {
    uint64_t low = 1, high = 0;

    void lengthen_by_a_step()
    {
        constexpr uint64_t characteristic_low = 0x5fd66762f0e1c001,
                           characteristic_high = 0x00653ced7f29f88a;
        const uint64_t overflows = -(high >> 63);
        high = (high << 1 | low >> 63) ^ (overflows & characteristic_high);
        low = low << 1 ^ (overflows & characteristic_low);
    }
};

struct alignas(16) xoroshiro {
    uint64_t first, second;

    static xoroshiro seeded_as_stock(uint64_t seed)
    {
        constexpr uint64_t splitmix_step = 0x9e3779b97f4a7c15;
        constexpr jump_polynomial two_to_the_64{0xbeac0467eba5facb, 0xd86b048b86aa9922};
        return xoroshiro{seed + splitmix_step, mixed(seed)}.after(two_to_the_64);
    }

    GPUDSP_HD uint64_t next()
    {
        const uint64_t drawn = first + second, both = first ^ second;
        first = (first << 55 | first >> 9) ^ both ^ both << 14;
        second = both << 36 | both >> 28;
        return drawn;
    }

    GPUDSP_HD xoroshiro after(jump_polynomial jump) const
    {
        xoroshiro power = *this, sum{};
        for (int half = 0; half < 2; half++) {
            uint64_t terms = half ? jump.high : jump.low;
            for (int bit = 0; bit < 64; bit++, terms >>= 1) {
                const uint64_t mask = -(terms & 1);
                sum.first ^= power.first & mask;
                sum.second ^= power.second & mask;
                power.next();
            }
        }
        return sum;
    }
};

} // namespace gr::gpudsp
