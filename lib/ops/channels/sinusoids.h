#pragma once

// A fading path's gain is a sum of sinusoids, whose cosines stock reads from a table.

#include "core/vector_loop.h"
#include "ops/channels/rounded_phase.h"

namespace gr::gpudsp {

constexpr int cosine_table_size = 8192;

GPUDSP_HD int table_index(float radians, int table_size = cosine_table_size)
{
    return int(radians * float(table_size / (2 * pi)));
}

/// A Taylor series, which is faster than a table on a GPU and in a CPU's vectors.
GPUDSP_HD float cosine_at(int index)
{
    const int from_half_turn = (index & (cosine_table_size - 1)) - cosine_table_size / 2;
    const float x = (fabsf(float(from_half_turn)) - 0.25f * cosine_table_size) *
                    float(2 * pi / cosine_table_size);
    const float square = x * x;
    const float series =
        1 / 120.f + square * (-1 / 5040.f + square * (1 / 362880.f - square * (1 / 39916800.f)));
    return x + x * square * (-1 / 6.f + square * series);
}
GPUDSP_HD float sine_at(int index) { return cosine_at(index - cosine_table_size / 4); }

/// As many of a path's scattered rays as a thread's registers, or a CPU's vector, hold.
struct alignas(16) ray_group {
    static constexpr int size = 8;

    double increments[size];
    float in_phase[size], quadrature[size];

    GPUDSP_HD void step()
    {
        GPUDSP_VECTOR_LOOP
        for (int ray = 0; ray < size; ray++) {
            in_phase[ray] = stepped_phase(in_phase[ray], increments[ray]);
            quadrature[ray] = stepped_phase(quadrature[ray], increments[ray]);
        }
    }

    /// As `count` calls of step().
    GPUDSP_HD void skip(int count)
    {
        int in_phase_steps[size], quadrature_steps[size];
        for (int ray = 0; ray < size; ray++)
            in_phase_steps[ray] = quadrature_steps[ray] = count;
        for (int any_left = count; any_left;) {
            any_left = 0;
            GPUDSP_VECTOR_LOOP
            for (int ray = 0; ray < size; ray++) {
                leap(in_phase[ray], increments[ray], in_phase_steps[ray]);
                leap(quadrature[ray], increments[ray], quadrature_steps[ray]);
                any_left |= in_phase_steps[ray] | quadrature_steps[ray];
            }
        }
    }

    /// Steps through `count` samples, and adds the first `rays` to each one's gain.
    GPUDSP_HD void add_to(cf32* gains, int count, int rays, float weight)
    {
        float weights[size];
        for (int ray = 0; ray < size; ray++)
            weights[ray] = ray < rays ? weight : 0;
        for (int i = 0; i < count; i++) {
            step();
            float re[size], im[size];
            GPUDSP_VECTOR_LOOP
            for (int ray = 0; ray < size; ray++) {
                re[ray] = weights[ray] * cosine_at(table_index(in_phase[ray]));
                im[ray] = weights[ray] * sine_at(table_index(quadrature[ray]));
            }
            gains[i] = gains[i] + cf32{sum_of(re), sum_of(im)};
        }
    }

private:
    GPUDSP_HD static float sum_of(const float* x)
    {
        return ((x[0] + x[4]) + (x[2] + x[6])) + ((x[1] + x[5]) + (x[3] + x[7]));
    }
};

/// The line of sight.
struct direct_ray {
    double increment;
    float phase;

    GPUDSP_HD void skip(int count)
    {
        while (count > 0)
            leap(phase, increment, count);
    }

    /// Steps through `count` samples, and sets their gains.
    GPUDSP_HD void write_to(cf32* gains, int count, float weight)
    {
        for (int i = 0; i < count; i++) {
            phase = stepped_phase(phase, increment);
            const int index = table_index(phase);
            gains[i] = weight * cf32{cosine_at(index), sine_at(index)};
        }
    }
};

struct path_weights {
    int rays; ///< scattered ones
    bool has_direct_ray;
    float scattered, direct; ///< of each ray

    GPUDSP_HD int groups() const { return int(divide_up(rays, ray_group::size)); }
};

/// Samples of one path during which no ray changes its frequency.
struct steady_stretch {
    direct_ray direct; ///< at its start
    int32_t first, count;
};

} // namespace gr::gpudsp
