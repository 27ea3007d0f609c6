#pragma once

// What the functors of the field solver see: the grid, the potentials and the field.

#include "core/support.h"
#include "solvers/field/solver.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {

struct field_site {
    int component;
    int64_t point;
};

struct grid_cell {
    int along[3];
};

/// Missing axes come last, with one point each.
template <class T>
struct field_grid {
    int lengths[3];
    T spacing[3], wavenumber_steps[3];
    detail::divider points, plane, row;

    static field_grid of(const field_problem& problem)
    {
        std::vector<int64_t> shape = problem.shape;
        shape.resize(3, 1);
        field_grid grid{{},
                        {},
                        {},
                        detail::divider(saturating_product(shape)),
                        detail::divider(shape[1] * shape[2]),
                        detail::divider(shape[2])};
        for (size_t axis = 0; axis < 3; axis++) {
            const double step = axis < problem.spacing.size() ? problem.spacing[axis] : 1;
            grid.lengths[axis] = int(shape[axis]);
            grid.spacing[axis] = T(step);
            grid.wavenumber_steps[axis] = T(2 * pi / (double(shape[axis]) * step));
        }
        return grid;
    }

    GPUDSP_HD int64_t size() const { return points.by(); }
    GPUDSP_HD field_site site(int64_t index) const
    {
        const int64_t component = points.quotient(index);
        return {int(component), index - component * size()};
    }
    GPUDSP_HD grid_cell cell(int64_t point) const
    {
        const int64_t first = plane.quotient(point), rest = point - first * plane.by();
        const int64_t second = row.quotient(rest);
        return {{int(first), int(second), int(rest - second * row.by())}};
    }
    GPUDSP_HD int from_centre(const grid_cell& at, int axis) const
    {
        return at.along[axis] - lengths[axis] / 2;
    }
    GPUDSP_HD T position(const grid_cell& at, int axis) const
    {
        return T(from_centre(at, axis)) * spacing[axis];
    }
    GPUDSP_HD T wavenumber(const grid_cell& at, int axis) const
    {
        const int bin = at.along[axis];
        return T(2 * bin < lengths[axis] ? bin : bin - lengths[axis]) * wavenumber_steps[axis];
    }
    GPUDSP_HD T kinetic_energy(const grid_cell& at) const
    {
        return (power(wavenumber(at, 0)) + power(wavenumber(at, 1)) + power(wavenumber(at, 2))) / 2;
    }
};

/// A real number at each point, which the components may share.
template <class T>
struct field_term {
    const T* values;
    int64_t component_stride;
    GPUDSP_HD T at(field_site site) const
    {
        return values[site.component * component_stride + site.point];
    }
};

/// The part of the potential that changes, at one time.
template <class T>
struct field_drives {
    int count;
    field_term<T> shapes[max_field_drives];
    T strengths[max_field_drives];
    GPUDSP_HD T at(field_site site) const
    {
        T sum = 0;
        for (int i = 0; i < count; i++)
            sum += strengths[i] * shapes[i].at(site);
        return sum;
    }
};

template <class T>
struct field_view {
    field_grid<T> grid;
    int components;
    cx<T>* values;
    field_term<T> potential;
    T lowest[max_field_components];
    T interaction[max_field_components][max_field_components];

    /// The potential over its lowest value.
    GPUDSP_HD T height(field_site site) const
    {
        return potential.at(site) - lowest[site.component];
    }
    /// Σ g |ψ|² over the components.
    GPUDSP_HD T mean_field(field_site site, T own_density) const
    {
        const T* row = interaction[site.component];
        T sum = row[site.component] * own_density;
        for (int other = 0; other < components; other++)
            if (other != site.component)
                sum += row[other] * power(values[other * grid.size() + site.point]);
        return sum;
    }
};

/// Several sums, taken in one pass.
template <int Count>
struct field_sums {
    double of[Count];
    GPUDSP_HD field_sums operator+(const field_sums& other) const
    {
        field_sums total;
        GPUDSP_UNROLL
        for (int i = 0; i < Count; i++)
            total.of[i] = of[i] + other.of[i];
        return total;
    }
};
using few_sums = field_sums<3>;
using many_sums = field_sums<12>;

/// Re(a* b)
template <class T>
GPUDSP_HD T overlap(cx<T> a, cx<T> b)
{
    return a.re * b.re + a.im * b.im;
}

} // namespace gr::gpudsp
