#pragma once

#include "core/mirrored.h"
#include "ops/constellations/slicer.h"

namespace gr::gpudsp {

class device_slicer {
public:
    void assign(const op& owner, const slicer_table& table)
    {
        std::vector<float> angles;
        for (const cf32 point : table.points)
            angles.push_back(std::atan2(point.im, point.re));
        d_points.assign(owner, table.points);
        d_angles.assign(owner, angles);
        d_cells.assign(owner, table.cells);
        d_edges.assign(owner, table.all_edges());
        d_sizes = table.view(nullptr);
    }
    slicer get(bool on_host) const
    {
        slicer placed = d_sizes;
        placed.points = d_points.get(on_host);
        placed.angles = d_angles.get(on_host);
        placed.cells = d_cells.get(on_host);
        placed.edges = d_edges.get(on_host);
        return placed;
    }

private:
    slicer d_sizes{};
    mirrored<cf32> d_points;
    mirrored<float> d_angles, d_edges;
    mirrored<int> d_cells;
};

} // namespace gr::gpudsp
