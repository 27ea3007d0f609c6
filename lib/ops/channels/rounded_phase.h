#pragma once

// Stock keeps a fading path's phases in single precision. Its rounding changes their frequencies by
// parts in a thousand, so a seed gives stock's fades only if each phase is rounded as stock's is.

#include "core/bits.h"
#include "core/maths.h"

namespace gr::gpudsp {

/// `increment` is at most half a turn.
GPUDSP_HD float stepped_phase(float radians, double increment)
{
    const double sum = double(radians) + increment;
    return float(sum - (fabs(sum) >= 2 * pi ? copysign(2 * pi, sum) : 0));
}

/// Takes some of the `steps`, as stepped_phase() would, and counts them off. Between two powers of
/// two, floats are evenly spaced, and every step after the first adds the same number of spaces. So
/// a leap takes three steps to learn that number, and then goes on to the end of the octave. It has
/// masks for branches, so that several phases can leap in one vector.
GPUDSP_HD void leap(float& radians, double increment, int& steps)
{
    constexpr int fraction_bits = 23;
    constexpr int32_t octave = 1 << fraction_bits, magnitude = 0x7fffffff;
    const auto all_if = [](bool condition) { return -int32_t(condition); };
    float stepped = radians;
    int32_t reached = with_bits_of<int32_t>(radians);
    const auto step = [&] {
        stepped = stepped_phase(stepped, increment);
        const auto bits = with_bits_of<int32_t>(stepped);
        reached ^= (reached ^ bits) & all_if(steps-- > 0);
        return bits;
    };
    const int32_t entered = step(), settled = step(), now = step();
    const bool is_one_octave = ((entered ^ now) | (settled ^ now)) >> fraction_bits == 0;
    const int32_t size = now & magnitude, spaces = size - (settled & magnitude);
    const int32_t low = size & -octave;
    const int32_t high = minimum(low + octave, with_bits_of<int32_t>(float(2 * pi)));
    const int32_t room = maximum((spaces > 0 ? high - size : size - low) - 1, 0);
    // Both are under 2^23, so the quotient cannot round up to a whole number.
    const auto fitting = int(float(room) / float(maximum(abs(spaces), 1)));
    steps = maximum(steps, 0);
    const int allowed = fitting | (INT32_MAX & all_if(spaces == 0)); // rounding can stop a phase
    const int even_steps = minimum(steps, allowed) & all_if(is_one_octave);
    radians = with_bits_of<float>(reached + even_steps * spaces);
    steps -= even_steps;
}

} // namespace gr::gpudsp
