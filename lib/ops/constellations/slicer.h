#pragma once

// The decisions of a GNU Radio constellation, as tables that a kernel can read.

#include "core/maths.h"

#include <functional>
#include <optional>

namespace gr::gpudsp {

enum class slicer_rule {
    nearest, ///< the point at the least distance
    octants, ///< by the signs of the two parts, and by which is larger
    sectors, ///< by equal steps of the angle, the first around 0
    grid,    ///< by edges along each axis
};

struct slicer {
    slicer_rule rule;
    int arity, dimensions;
    int cell_count, real_edge_count, imaginary_edge_count;
    const cf32* points;
    const float* angles; ///< of the points
    const int* cells;    ///< the symbol of each
    const float* edges;  ///< the real ones and then the imaginary; each is its upper cell's

    /// Of `dimensions` samples.
    GPUDSP_HD int decide(const cf32* samples) const
    {
        return rule == slicer_rule::nearest ? nearest(samples) : cells[cell_of(samples[0])];
    }

    GPUDSP_HD int cell_of(cf32 x) const
    {
        if (rule == slicer_rule::octants)
            return 9 * order_of(x.re, 0) + 3 * order_of(x.im, 0) +
                   order_of(fabsf(x.re), fabsf(x.im));
        if (rule == slicer_rule::sectors) {
            const float angle = x.im == 0 ? copysignf(copysignf(1, x.re) < 0 ? float(pi) : 0, x.im)
                                          : argument_of(x);
            const float sector = floorf(angle / (float(2 * pi) / float(cell_count)) + 0.5f);
            return sector < 0                   ? int(sector) + cell_count
                   : sector < float(cell_count) ? int(sector)
                                                : 0;
        }
        return edges_below(edges, real_edge_count, x.re) * (imaginary_edge_count + 1) +
               edges_below(edges + real_edge_count, imaginary_edge_count, x.im);
    }

private:
    /// 0, 1 or 2 for less, equal or greater.
    GPUDSP_HD static int order_of(float a, float b) { return 1 + int(a > b) - int(a < b); }

    GPUDSP_HD static int edges_below(const float* rising, int count, float value)
    {
        int below = 0;
        for (int i = 0; i < count; i++)
            below += int(value >= rising[i]);
        return below;
    }

    GPUDSP_HD int nearest(const cf32* samples) const
    {
        int best = 0;
        float least = 0;
        for (int symbol = 0; symbol < arity; symbol++) {
            float distance = power(samples[0] - points[symbol * dimensions]);
            for (int part = 1; part < dimensions; part++)
                distance += power(samples[part] - points[symbol * dimensions + part]);
            if (symbol == 0 || distance < least) {
                least = distance;
                best = symbol;
            }
        }
        return best;
    }
};

/// Without points where there is no constellation.
struct slicer_table {
    slicer_rule rule = slicer_rule::nearest;
    int dimensions = 1;
    int symmetry = 1; ///< the turns that leave it as it is
    std::vector<cf32> points;
    std::vector<int> cells;
    std::vector<float> real_edges, imaginary_edges;

    std::vector<float> all_edges() const
    {
        std::vector<float> all = real_edges;
        all.insert(all.end(), imaginary_edges.begin(), imaginary_edges.end());
        return all;
    }
    /// It reads this table, and `edges` from all_edges().
    slicer view(const float* edges) const
    {
        return {rule,
                int(points.size()) / dimensions,
                dimensions,
                int(cells.size()),
                int(real_edges.size()),
                int(imaginary_edges.size()),
                points.data(),
                nullptr,
                cells.data(),
                edges};
    }
};

/// An op whose constellation can change.
class follows_a_constellation {
public:
    virtual ~follows_a_constellation() = default;
    virtual void set_slicer(const slicer_table& table) = 0;

    /// Reads a set_constellation tag on an item of the call. Only a block can.
    std::function<std::optional<slicer_table>(int64_t item)> slicer_in_tag;
};

} // namespace gr::gpudsp
