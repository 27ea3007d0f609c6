#pragma once

// The soft decisions of a GNU Radio constellation: for each bit, the log of the odds that it is 1.

#include "core/maths.h"

#include <functional>
#include <optional>

namespace gr::gpudsp {

struct soft_rule {
    int bits = 0, arity = 0;
    /// From GNU Radio 3.10.8 on, a point's weight falls with the square of its distance, over
    /// `noise`, and a table has a border. Before, it fell with the distance itself.
    bool is_gaussian = false;
    float noise = 1;
    /// Above 0, the decisions come from a square table with so many cells a side.
    int side = 0;
    float extent = 1; ///< the part that its edge stands for
};

struct soft_table {
    soft_rule rule;
    std::vector<cf32> points;
    std::vector<int> codes;       ///< each point's bits
    std::vector<float> decisions; ///< by cell, then bit
};

struct soft_decider : soft_rule {
    static constexpr int max_bits = 12;

    const cf32* points;
    const int* codes;
    const float* decisions;

    /// Writes the highest bit first.
    GPUDSP_HD void decide(cf32 x, float* out) const
    {
        if (side > 0) {
            const float* cell =
                decisions + (place_of(x.im) * side + place_of(x.re)) * int64_t(bits);
            for (int bit = 0; bit < bits; bit++)
                out[bit] = cell[bit];
            return;
        }
        float ones[max_bits] = {}, zeros[max_bits] = {};
        for (int point = 0; point < arity; point++) {
            const float weight = weight_of(power(x - points[point]));
            GPUDSP_UNROLL
            for (int bit = 0; bit < max_bits; bit++) {
                const bool is_one = (codes[point] >> bit & 1) != 0;
                ones[bit] += is_one ? weight : 0;
                zeros[bit] += is_one ? 0 : weight;
            }
        }
        const float least = is_gaussian ? FLT_TRUE_MIN : 0;
        GPUDSP_UNROLL
        for (int bit = 0; bit < max_bits; bit++)
            if (bit < bits)
                out[bits - 1 - bit] =
                    logf(maximum(ones[bit], least)) - logf(maximum(zeros[bit], least));
    }

private:
    GPUDSP_HD float weight_of(float squared_distance) const
    {
        if (!is_gaussian)
            return expf(-sqrtf(squared_distance));
        // Where the exponential would underflow, stock goes on with a reciprocal.
        constexpr float furthest = 86, weight_times_exponent = 3.84745e-36f;
        const float exponent = squared_distance / noise;
        return exponent > furthest ? weight_times_exponent / exponent : expf(-exponent);
    }

    GPUDSP_HD int place_of(float part) const
    {
        const auto cells = float(side);
        const float limit = is_gaussian ? extent - 1 / cells : 0.99f;
        const float within = 0.5f * (fabsf(part + limit) - fabsf(part - limit));
        const float place = is_gaussian ? floorf((1 + within / extent) * ((cells - 2) / 2)) + 1
                                        : floorf((1 + within) * (cells / 2));
        return place > 0 ? int(minimum(place, cells - 1)) : 0;
    }
};

/// An op that makes soft decisions.
class follows_soft_decisions {
public:
    virtual ~follows_soft_decisions() = default;
    virtual void set_table(const soft_table& table) = 0;

    /// Asked before each call.
    std::function<std::optional<soft_table>()> changed_table;
};

} // namespace gr::gpudsp
