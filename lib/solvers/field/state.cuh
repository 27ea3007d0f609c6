#pragma once

// A field and its potentials in a device's memory, and the integrals over them.

#include "core/window_sum.h"
#include "fft/fft_engine.h"
#include "solvers/field/view.h"

#include <numeric>

namespace gr::gpudsp {

/// Sums term(index) over each of several grids that lie in a row.
template <class V, class Combine = add>
class grid_sum {
public:
    grid_sum(device& on, queue& through, int64_t points)
        : d_device(on), d_queue(through), d_points(points), d_sum(on, through, points, 1)
    {
    }

    /// Each term is evaluated once, so it may also write.
    template <class Term>
    std::vector<V> operator()(int64_t grids, const Term& term)
    {
        d_sum.add_rows(grids * d_points, term,
                       detail::matrix_cell<V>{d_totals.reserve(d_device, grids), 1});
        return d_totals.read(d_queue, grids);
    }

private:
    device& d_device;
    queue& d_queue;
    int64_t d_points;
    window_sum<V, Combine> d_sum;
    device_array<V> d_totals;
};

namespace field_maths {

template <class T>
struct least {
    T value;
    int terms, flaws; ///< whether there were any
    GPUDSP_HD least operator+(const least& other) const
    {
        return {!terms || (other.terms && other.value < value) ? other.value : value,
                terms | other.terms, flaws | other.flaws};
    }
};

template <class T>
struct min_term {
    const T* values;
    GPUDSP_HD least<T> operator()(int64_t index, int64_t /*lane*/) const
    {
        return {values[index], 1, values[index] * 0 != 0};
    }
};

template <class T>
struct squared_distance {
    const cx<T>*from, *to; ///< a null `to` is zero
    GPUDSP_HD few_sums operator()(int64_t index, int64_t /*lane*/) const
    {
        return {{power(to ? from[index] - to[index] : from[index])}};
    }
};

template <class T>
struct rescale {
    field_view<T> field;
    T factors[max_field_components];
    GPUDSP_HD void operator()(int64_t index) const
    {
        field.values[index] = factors[field.grid.site(index).component] * field.values[index];
    }
};

template <class T>
struct over_space {
    field_view<T> field;
    field_drives<T> drives;
    GPUDSP_HD many_sums operator()(int64_t index, int64_t /*lane*/) const
    {
        const field_site site = field.grid.site(index);
        const grid_cell cell = field.grid.cell(site.point);
        const T density = power(field.values[index]);
        many_sums sums{{density, density * (field.height(site) + drives.at(site)),
                        density * field.mean_field(site, density) / 2}};
        GPUDSP_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const int last = field.grid.lengths[axis] - 1;
            const T position = field.grid.position(cell, axis);
            if (last > 0 && (cell.along[axis] == 0 || cell.along[axis] == last))
                sums.of[3] = density;
            sums.of[4 + axis] = density * position;
            sums.of[7 + axis] = density * position * position;
        }
        return sums;
    }
};

template <class T>
struct over_spectrum {
    field_grid<T> grid;
    const cx<T>* spectrum;
    GPUDSP_HD few_sums operator()(int64_t index, int64_t /*lane*/) const
    {
        const grid_cell cell = grid.cell(grid.site(index).point);
        const T density = power(spectrum[index]);
        bool at_edge = false;
        GPUDSP_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const int length = grid.lengths[axis], bin = cell.along[axis];
            at_edge |= length > 1 && minimum(bin, length - bin) == length / 2;
        }
        return {{density * grid.kinetic_energy(cell), at_edge ? density : 0}};
    }
};

} // namespace field_maths

template <class T>
class field_state {
public:
    field_state(const field_problem& to_solve, device& place)
        : problem(to_solve), on(place),
          through(on.make_queue()), view{field_grid<T>::of(problem),
                                         int(problem.interaction.size())},
          values(view.grid.size() * view.components),
          cell_volume(std::accumulate(problem.spacing.begin(), problem.spacing.end(), 1.0,
                                      std::multiplies<>())),
          fft(on, *through, problem.shape, std::vector<bool>(problem.shape.size(), true)),
          sum_few(on, *through, view.grid.size()), sum_many(on, *through, view.grid.size())
    {
        view.values = d_field.reserve(on, values);
        spare.reserve(on, values);
        for (int c = 0; c < view.components; c++)
            std::copy_n(problem.interaction[c].begin(), view.components, view.interaction[c]);
    }

    field_term<T> upload_term(const void* real_values, bool per_component)
    {
        device_array<T>& term = d_terms.emplace_back();
        term.assign(on, *through, static_cast<const T*>(real_values),
                    per_component ? values : view.grid.size());
        return {term.get(), per_component ? view.grid.size() : 0};
    }

    std::vector<double> set_potential(const void* real_values, bool per_component)
    {
        view.potential = upload_term(real_values, per_component);
        const auto found = grid_sum<field_maths::least<T>>(on, *through, view.grid.size())(
            per_component ? view.components : 1, field_maths::min_term<T>{view.potential.values});
        for (int c = 0; c < view.components; c++) {
            const field_maths::least<T>& own = found[per_component ? c : 0];
            view.lowest[c] = own.flaws ? T(NAN) : own.value;
        }
        return {view.lowest, view.lowest + view.components};
    }

    field_drives<T> drives_at(const double* strengths) const
    {
        field_drives<T> now = drives;
        std::copy_n(strengths, now.count, now.strengths);
        return now;
    }

    void normalise(const std::vector<double>& norms)
    {
        const auto sums = sum_few(view.components, field_maths::squared_distance<T>{view.values});
        field_maths::rescale<T> rescale{view};
        for (int c = 0; c < view.components; c++)
            rescale.factors[c] = T(std::sqrt(norms.at(c) / (cell_volume * sums[c].of[0])));
        for_each(*through, values, rescale);
    }

    void keep() { through->copy(d_kept.reserve(on, values), view.values, values * sizeof(cx<T>)); }
    void swap_with_kept()
    {
        std::swap(d_field, d_kept);
        view.values = d_field.get();
    }
    double squared_distance_to_kept()
    {
        const auto sums =
            sum_few(view.components, field_maths::squared_distance<T>{view.values, d_kept.get()});
        return cell_volume * std::accumulate(sums.begin(), sums.end(), few_sums{}).of[0];
    }

    std::vector<field_measures> measure(const std::vector<double>& strengths)
    {
        const auto space = sum_many(view.components,
                                    field_maths::over_space<T>{view, drives_at(strengths.data())});
        fft.run(view.values, spare.get(), view.components, true,
                T(1 / std::sqrt(double(view.grid.size()))));
        const auto spectrum =
            sum_few(view.components, field_maths::over_spectrum<T>{view.grid, spare.get()});
        std::vector<field_measures> measures;
        for (int c = 0; c < view.components; c++) {
            const auto x = [&](int sum) { return cell_volume * space[c].of[sum]; };
            const auto k = [&](int sum) { return cell_volume * spectrum[c].of[sum]; };
            measures.push_back(
                {x(0), k(0), x(1), x(2), x(3), k(1), {x(4), x(5), x(6)}, {x(7), x(8), x(9)}});
        }
        return measures;
    }

    field_problem problem;
    device& on;
    std::unique_ptr<queue> through;
    field_view<T> view;
    field_term<T> gain{};
    field_drives<T> drives{};
    int64_t values; ///< of all components
    double cell_volume;
    axes_fft<T> fft;
    grid_sum<few_sums> sum_few;
    grid_sum<many_sums> sum_many;
    device_array<cx<T>> spare; ///< of the field's size; measure() overwrites it

private:
    device_array<cx<T>> d_field, d_kept;
    std::vector<device_array<T>> d_terms;
};

} // namespace gr::gpudsp
