#pragma once

#include "fft/fft_engine.h"
#include "solvers/field/view.h"

namespace gr::gpudsp {
namespace field_maths {

template <class T>
struct times_kinetic_energy {
    field_grid<T> grid;
    const cx<T>* spectrum;
    T scale;
    GPUDSP_HD cx<T> operator()(int64_t index) const
    {
        return scale * grid.kinetic_energy(grid.cell(grid.site(index).point)) * spectrum[index];
    }
};

/// The part of x py - y px that has the momentum along `axis`, which alone is transformed.
template <class T>
struct times_angular_momentum {
    field_grid<T> grid;
    const cx<T>* spectrum;
    T scale;
    int axis;
    GPUDSP_HD cx<T> operator()(int64_t index) const
    {
        const grid_cell cell = grid.cell(grid.site(index).point);
        return scale *
               (axis == 1 ? grid.position(cell, 0) * grid.wavenumber(cell, 1)
                          : -grid.position(cell, 1) * grid.wavenumber(cell, 0)) *
               spectrum[index];
    }
};

template <class T>
struct added {
    const cx<T>*first, *second;
    GPUDSP_HD cx<T> operator()(int64_t index) const { return first[index] + second[index]; }
};

} // namespace field_maths

/// -∇²/2 - Ω L
template <class T>
class kinetic_operator {
public:
    kinetic_operator(const field_problem& problem, device& on, queue& through, axes_fft<T>& fft)
        : d_queue(through), d_fft(fft), d_grid(field_grid<T>::of(problem)),
          d_components(int64_t(problem.interaction.size())), d_rotation(problem.rotation)
    {
        if (d_rotation == 0)
            return;
        d_part.reserve(on, d_components * d_grid.size());
        for (size_t axis = 0; axis < 2; axis++) {
            std::vector<bool> transformed(problem.shape.size());
            transformed[axis] = true;
            d_along.emplace_back(on, through, problem.shape, transformed);
        }
    }

    void apply(const cx<T>* in, cx<T>* out)
    {
        const int64_t values = d_components * d_grid.size();
        d_fft.run(in, out, d_components, true);
        generate(d_queue, out, values,
                 field_maths::times_kinetic_energy<T>{d_grid, out, T(1 / double(d_grid.size()))});
        d_fft.run(out, out, d_components, false);
        cx<T>* part = d_part.get();
        for (int axis = 0; axis < int(d_along.size()); axis++) {
            d_along[axis].run(in, part, d_components, true);
            generate(d_queue, part, values,
                     field_maths::times_angular_momentum<T>{
                         d_grid, part, T(-d_rotation / d_grid.lengths[axis]), axis});
            d_along[axis].run(part, part, d_components, false);
            generate(d_queue, out, values, field_maths::added<T>{out, part});
        }
    }

private:
    queue& d_queue;
    axes_fft<T>& d_fft;
    field_grid<T> d_grid;
    int64_t d_components;
    double d_rotation;
    std::vector<axes_fft<T>> d_along;
    device_array<cx<T>> d_part;
};

} // namespace gr::gpudsp
