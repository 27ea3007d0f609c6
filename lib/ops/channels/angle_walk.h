#pragma once

#include "core/maths.h"

#include <numeric>

namespace gr::gpudsp {

/// The random walk that slowly turns a path's rays. It takes a step of a uniform random length for
/// each sample, and turns back at -pi and pi.
///
/// The lengths are those of std::mt19937 and std::uniform_real_distribution<double>, to 32 bits.
/// They are made a batch at a time, in loops that vectorise, and a batch is usually just summed.
class angle_walk {
public:
    static constexpr int batch = 624;

    angle_walk(double first_angle, uint32_t seed) : d_angle(first_angle)
    {
        d_twister[0] = seed;
        for (uint32_t i = 1; i < words; i++)
            d_twister[i] = 1812433253 * (d_twister[i - 1] ^ d_twister[i - 1] >> 30) + i;
    }

    double angle() const { return d_angle; }
    /// Its sign is the present direction.
    float longest_step() const { return d_longest_step; }
    void set_longest_step(float radians) { d_longest_step = radians; }

    /// Takes from 1 to `limit` steps, and returns how many. It ends early after a step to an angle
    /// that is not near(), which must hold for one interval around the present angle.
    template <class IsNear>
    int advance(int64_t limit, const IsNear& is_near)
    {
        if (d_used == batch) {
            for (int first = 0; first < batch; first += lengths_in_a_twist)
                draw_lengths(d_lengths + first);
            d_used = 0;
        }
        const int count = int(std::min<int64_t>(limit, batch - d_used));
        const uint32_t* lengths = d_lengths + d_used;
        const double end = after(std::accumulate(lengths, lengths + count, uint64_t(0)), count);
        int taken = 0;
        if (std::abs(end) <= pi && is_near(end)) {
            d_angle = end;
            taken = count;
        } else {
            do
                step(lengths[taken++]);
            while (taken < count && is_near(d_angle));
        }
        d_used += taken;
        return taken;
    }

private:
    static constexpr int words = 624, middle = 397, lengths_in_a_twist = words / 2;

    /// The low word of each length counts with its mean.
    double after(uint64_t total_length, int steps) const
    {
        return d_angle + d_longest_step * 0x1p-32 * (double(total_length) + 0.5 * steps);
    }
    void step(uint32_t length)
    {
        d_angle = after(length, 1);
        if (std::abs(d_angle) > pi) {
            d_angle = std::copysign(pi, d_angle);
            d_longest_step = -d_longest_step;
        }
    }

    void twist(int word, int next, int far)
    {
        const uint32_t joined = (d_twister[word] & 0x80000000) | (d_twister[next] & 0x7fffffff);
        d_twister[word] = d_twister[far] ^ joined >> 1 ^ (-(joined & 1) & 0x9908b0df);
    }
    void draw_lengths(uint32_t* __restrict lengths)
    {
        for (int i = 0; i < words - middle; i++)
            twist(i, i + 1, i + middle);
        for (int i = words - middle; i < words - 1; i++)
            twist(i, i + 1, i + middle - words);
        twist(words - 1, 0, middle - 1);
        for (int i = 0; i < lengths_in_a_twist; i++) {
            uint32_t high = d_twister[2 * i + 1];
            high ^= high >> 11;
            high ^= high << 7 & 0x9d2c5680;
            high ^= high << 15 & 0xefc60000;
            lengths[i] = high ^ high >> 18;
        }
    }

    double d_angle;
    float d_longest_step = 0;
    uint32_t d_twister[words], d_lengths[batch] = {};
    int d_used = batch;
};

} // namespace gr::gpudsp
