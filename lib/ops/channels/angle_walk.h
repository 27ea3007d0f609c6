#pragma once

#include "core/maths.h"
#include "ops/channels/uniform_draws.h"

#include <numeric>

namespace gr::gpudsp {

/// The random walk that slowly turns a path's rays. It takes a step of a uniform random length for
/// each sample, and turns back at -pi and pi.
class angle_walk {
public:
    angle_walk(double first_angle, uint32_t seed) : d_lengths(seed), d_angle(first_angle) {}

    double angle() const { return d_angle; }
    /// Its sign is the present direction.
    float longest_step() const { return d_longest_step; }
    void set_longest_step(float radians) { d_longest_step = radians; }

    /// Takes from 1 to `limit` steps, and returns how many. It ends early after a step to an angle
    /// that is not near(), which must hold for one interval around the present angle.
    template <class IsNear>
    int advance(int limit, const IsNear& is_near)
    {
        for (int taken = 0; taken < limit;) {
            if (d_used == batch) {
                d_lengths.draw_batch();
                d_used = 0;
            }
            const int count = std::min(limit - taken, batch - d_used);
            const uint32_t* lengths = d_lengths.values() + d_used;
            const double end = after(std::accumulate(lengths, lengths + count, uint64_t(0)), count);
            if (std::abs(end) <= pi && is_near(end)) {
                d_angle = end;
                d_used += count;
            } else {
                for (int i = 1; i <= count; i++)
                    if (step(d_lengths.values()[d_used++]); !is_near(d_angle))
                        return taken + i;
            }
            taken += count;
        }
        return limit;
    }

private:
    static constexpr int batch = uniform_draws::batch;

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

    uniform_draws d_lengths;
    int d_used = batch;
    double d_angle;
    float d_longest_step = 0;
};

} // namespace gr::gpudsp
