#pragma once

// The states from which a search for the ground state starts.

#include "solvers/field/state.cuh"

namespace gr::gpudsp {
namespace field_maths {

template <class T>
struct cloud {
    field_view<T> field;
    T rotation;
    const cx<T>* vortices;
    int vortex_count;
    T bases[max_field_components], heights[max_field_components];

    GPUDSP_HD void operator()(int64_t index) const
    {
        const field_site site = field.grid.site(index);
        const grid_cell cell = field.grid.cell(site.point);
        const cx<T> place{field.grid.position(cell, 0), field.grid.position(cell, 1)};
        const T excess =
            field.potential.at(site) - bases[site.component] - power(rotation * place) / 2;
        cx<T> value{std::exp(-maximum(excess, T(0)) / heights[site.component]), 0};
        for (int i = 0; i < vortex_count; i++) {
            // A core takes a small share of the area that rotation gives to each vortex.
            const cx<T> away = place - vortices[i];
            const T softened = std::sqrt(power(away) + T(0.1) / std::abs(rotation));
            value = value * (1 / softened * (rotation > 0 ? away : conjugate(away)));
        }
        field.values[index] = value;
    }
};

template <class T>
struct ripple {
    int component;
    T half_turns_a_cell[3], half_turns;
    cx<T> amplitude;
};

template <class T>
struct add_ripples {
    field_view<T> field;
    const ripple<T>* ripples;
    int count;

    GPUDSP_HD void operator()(int64_t index) const
    {
        const field_site site = field.grid.site(index);
        const grid_cell cell = field.grid.cell(site.point);
        cx<T> factor{1, 0};
        for (const ripple<T>* each = ripples; each < ripples + count; each++) {
            if (each->component != site.component)
                continue;
            T half_turns = each->half_turns;
            for (int axis = 0; axis < 3; axis++)
                half_turns += each->half_turns_a_cell[axis] * T(field.grid.from_centre(cell, axis));
            factor = factor + phasor(half_turns).re * each->amplitude;
        }
        field.values[index] = factor * field.values[index];
    }
};

} // namespace field_maths

template <class T>
void guess_field(field_state<T>& state, const std::vector<double>& bases,
                 const std::vector<double>& heights,
                 const std::vector<std::complex<double>>& vortices)
{
    device_array<cx<T>> places;
    if (!vortices.empty())
        places.assign(state.on, *state.through, to_cx<T>(vortices).data(),
                      int64_t(vortices.size()));
    field_maths::cloud<T> cloud{state.view, T(state.problem.rotation), places.get(),
                                int(vortices.size())};
    for (int c = 0; c < state.view.components; c++) {
        cloud.bases[c] = T(bases.at(c));
        cloud.heights[c] = T(heights.at(c));
    }
    for_each(*state.through, state.values, cloud);
    state.through->finish();
}

template <class T>
void perturb_field(field_state<T>& state, const std::vector<field_ripple>& ripples)
{
    std::vector<field_maths::ripple<T>> converted;
    for (const auto& [component, periods, amplitude, phase] : ripples) {
        converted.push_back({component, {}, T(phase / pi), to_cx<T>(amplitude)});
        for (int axis = 0; axis < 3; axis++)
            converted.back().half_turns_a_cell[axis] =
                T(2.0 * periods[axis] / state.view.grid.lengths[axis]);
    }
    device_array<field_maths::ripple<T>> uploaded;
    uploaded.assign(state.on, *state.through, converted.data(), int64_t(converted.size()));
    for_each(*state.through, state.values,
             field_maths::add_ripples<T>{state.view, uploaded.get(), int(converted.size())});
    state.through->finish();
}

} // namespace gr::gpudsp
