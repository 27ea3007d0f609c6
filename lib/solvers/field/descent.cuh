#pragma once

// Preconditioned conjugate gradients for the energy, at a fixed norm of each component.
//
// The field p and K p, where K is the kinetic operator, have the solver's precision. The direction
// d, K d and the preconditioned residual are only corrections, so they are single precision,
// scaled to about 1. K p is updated with p, so a step takes two pairs of single-precision FFTs.

#include "solvers/field/kinetic.cuh"
#include "solvers/field/line.h"
#include "solvers/field/state.cuh"

#include <optional>

namespace gr::gpudsp {
namespace field_maths {

template <class T>
struct descent_view {
    field_view<T> field;
    cx<T>* kinetic;
    cf32 *direction, *kinetic_of_direction, *residual; ///< null until a step is wanted
    T shifts[max_field_components];

    /// The preconditioner is this weight, then 1 / (shift + k²/2), then the weight again.
    GPUDSP_HD float weight(int component, T height, T mean_field) const
    {
        return sqrtf(float(shifts[component]) /
                     float(shifts[component] + height + maximum(mean_field, T(0))));
    }
};

template <class T>
struct field_and_kinetic {
    cx<T> field, kinetic;
};

template <class T>
struct move_along {
    descent_view<T> arrays;
    T of_field[max_field_components], of_direction[max_field_components];

    GPUDSP_HD field_and_kinetic<T> operator()(int64_t index) const
    {
        const int c = arrays.field.grid.site(index).component;
        const field_and_kinetic<T> moved{
            of_field[c] * arrays.field.values[index] +
                of_direction[c] * precision_cast<T>(arrays.direction[index]),
            of_field[c] * arrays.kinetic[index] +
                of_direction[c] * precision_cast<T>(arrays.kinetic_of_direction[index])};
        arrays.field.values[index] = moved.field;
        arrays.kinetic[index] = moved.kinetic;
        return moved;
    }
};

/// Stores the weighted residual. Sums its power, and its overlap with the last preconditioned one.
template <class T>
struct find_residual {
    move_along<T> move;
    bool moves;
    T scale;
    T chemical_potentials[max_field_components];

    GPUDSP_HD few_sums operator()(int64_t index, int64_t /*lane*/) const
    {
        const descent_view<T>& arrays = move.arrays;
        const field_site site = arrays.field.grid.site(index);
        const T height = arrays.field.height(site);
        const cf32 last = arrays.residual ? arrays.residual[index] : cf32{};
        const field_and_kinetic<T> now =
            moves ? move(index)
                  : field_and_kinetic<T>{arrays.field.values[index], arrays.kinetic[index]};
        const T mean_field = arrays.field.mean_field(site, power(now.field));
        const cx<T> residual =
            now.kinetic + (height + mean_field - chemical_potentials[site.component]) * now.field;
        const cf32 weighted = arrays.weight(site.component, height, mean_field) *
                              precision_cast<float>(scale * residual);
        if (arrays.residual)
            arrays.residual[index] = weighted;
        return {{power(residual), overlap(weighted, last)}};
    }
};

/// Filters the residual's spectrum, and sums its overlap with the result.
struct damp_short_waves {
    field_grid<float> grid;
    cf32* spectrum;
    float scale;
    float shifts[max_field_components];

    GPUDSP_HD few_sums operator()(int64_t index, int64_t /*lane*/) const
    {
        const field_site site = grid.site(index);
        const cf32 value = spectrum[index];
        const cf32 damped =
            scale / (shifts[site.component] + grid.kinetic_energy(grid.cell(site.point))) * value;
        spectrum[index] = damped;
        return {{overlap(value, damped)}};
    }
};

template <class T>
struct turn_direction {
    descent_view<T> arrays;
    float kept;
    T parallel_shares[max_field_components];

    GPUDSP_HD void operator()(int64_t index) const
    {
        const field_site site = arrays.field.grid.site(index);
        const cx<T> value = arrays.field.values[index];
        const cf32 last = arrays.direction[index] -
                          precision_cast<float>(parallel_shares[site.component] * value);
        const float weight = arrays.weight(site.component, arrays.field.height(site),
                                           arrays.field.mean_field(site, power(value)));
        arrays.direction[index] = kept * last - weight * arrays.residual[index];
    }
};

/// What field_line needs of a component with itself.
template <class T>
struct own_integrals {
    descent_view<T> arrays;

    GPUDSP_HD many_sums operator()(int64_t index, int64_t /*lane*/) const
    {
        const T height = arrays.field.height(arrays.field.grid.site(index));
        const cx<T> p = arrays.field.values[index], kp = arrays.kinetic[index];
        cx<T> d{}, kd{};
        if (arrays.direction) {
            d = precision_cast<T>(arrays.direction[index]);
            kd = precision_cast<T>(arrays.kinetic_of_direction[index]);
        }
        const T pp = power(p), pd = overlap(p, d), dd = power(d);
        return {{pp, pd, dd, overlap(p, kp) + height * pp, overlap(d, kp) + height * pd,
                 overlap(d, kd) + height * dd, pp * pp, pp * pd, pp * dd, pd * pd, pd * dd,
                 dd * dd}};
    }
};

/// What it needs of one component with each that comes before it.
template <class T>
struct shared_integrals {
    descent_view<T> arrays;
    int component;

    GPUDSP_HD many_sums operator()(int64_t index, int64_t /*lane*/) const
    {
        const field_grid<T>& grid = arrays.field.grid;
        T mixes[2][3];
        GPUDSP_UNROLL
        for (int i = 0; i < 2; i++) {
            const int64_t at = i ? component * grid.size() + grid.site(index).point : index;
            const cx<T> p = arrays.field.values[at];
            const cx<T> d = arrays.direction ? precision_cast<T>(arrays.direction[at]) : cx<T>{};
            mixes[i][0] = power(p);
            mixes[i][1] = overlap(p, d);
            mixes[i][2] = power(d);
        }
        many_sums sums{};
        GPUDSP_UNROLL
        for (int i = 0; i < 9; i++)
            sums.of[i] = mixes[0][i / 3] * mixes[1][i % 3];
        return sums;
    }
};

} // namespace field_maths

template <class T>
class field_descent {
public:
    /// Unless it `moves`, it only reports, and takes no more memory.
    field_descent(field_state<T>& state, bool moves)
        : d_state(state), d_components(state.view.components),
          d_kinetic(state.problem, state.on, *state.through, state.fft)
    {
        if (!moves)
            return;
        const field_problem& problem = state.problem;
        d_fft.emplace(state.on, *state.through, problem.shape,
                      std::vector<bool>(problem.shape.size(), true));
        d_kinetic_of_direction.emplace(problem, state.on, *state.through, *d_fft);
        d_corrections.reserve(state.on, 3 * state.values);
    }

    /// `norms` are those that the field has, and will keep.
    descent_report begin(const std::vector<double>& norms)
    {
        d_norms = norms;
        d_last_overlap = 0;
        d_unit = 1;
        if (d_fft)
            d_state.through->zero(d_corrections.get(), 3 * d_state.values * sizeof(cf32));
        refresh();
        if (d_fft) {
            d_unit = typical_residual();
            find_residual(false);
        }
        return report();
    }

    descent_report refresh()
    {
        d_kinetic.apply(d_state.view.values, d_state.spare.get());
        d_places = line().at(0);
        find_residual(false);
        return report();
    }

    descent_report step()
    {
        const double overlap = precondition();
        // Polak and Ribière's share of the last direction, in the residual's present unit.
        double kept = d_last_overlap > 0
                          ? (overlap * d_unit / d_last_unit - d_overlap_with_last) / d_last_overlap
                          : 0;
        kept = std::max(kept, 0.0);
        double distance = search(kept);
        if (distance == 0 && kept > 0)
            distance = search(0);
        d_last_overlap = distance > 0 ? overlap : 0;
        d_last_unit = std::exchange(d_unit, typical_residual());
        d_overlap_with_last = find_residual(distance > 0);
        return report(distance == 0);
    }

private:
    field_maths::descent_view<T> arrays() const
    {
        const auto correction = [&](int64_t which) {
            return d_fft ? d_corrections.get() + which * d_state.values : nullptr;
        };
        field_maths::descent_view<T> view{d_state.view, d_state.spare.get(), correction(0),
                                          correction(1), correction(2)};
        std::copy(d_shifts.begin(), d_shifts.end(), view.shifts);
        return view;
    }

    double typical_residual() const
    {
        const double squared = total(d_residual_sums).of[0];
        return squared > 0 ? std::sqrt(squared / double(d_state.values)) : 1;
    }

    double scale_of(const field_line::place& place) const
    {
        const T* steps = d_state.view.grid.wavenumber_steps;
        const double longest_wave = *std::min_element(steps, steps + d_state.problem.shape.size());
        return std::max({std::abs(place.linear_energy) + std::abs(place.mean_field),
                         power(longest_wave / 2), std::abs(d_state.problem.rotation)});
    }

    /// At d_places. Returns the overlap with the last preconditioned residual.
    double find_residual(bool moves)
    {
        for (int c = 0; c < d_components; c++)
            d_shifts[c] = scale_of(d_places[c]);
        // Components read each other, so all must have moved first.
        field_maths::find_residual<T> find{{arrays()}, moves && d_components == 1, T(1 / d_unit)};
        for (int c = 0; c < d_components; c++) {
            find.move.of_field[c] = T(d_places[c].of_field);
            find.move.of_direction[c] = T(d_places[c].of_direction);
            find.chemical_potentials[c] = T(d_places[c].linear_energy + d_places[c].mean_field);
        }
        if (moves && !find.moves)
            for_each(*d_state.through, d_state.values, find.move);
        d_residual_sums = d_state.sum_few(d_components, find);
        return total(d_residual_sums).of[1];
    }

    /// Returns the residual's overlap with the result.
    double precondition()
    {
        cf32* residual = arrays().residual;
        field_maths::damp_short_waves damp{field_grid<float>::of(d_state.problem), residual,
                                           float(d_shifts[0] / double(d_state.view.grid.size()))};
        std::copy(d_shifts.begin(), d_shifts.end(), damp.shifts);
        d_fft->run(residual, residual, d_components, true);
        const double overlap = total(d_state.sum_few(d_components, damp)).of[0];
        d_fft->run(residual, residual, d_components, false);
        return overlap;
    }

    /// Turns the direction, and sets d_places to the minimum along it. Returns how far that is.
    double search(double kept)
    {
        field_maths::turn_direction<T> turn{arrays(), float(kept)};
        std::copy(d_parallel_shares.begin(), d_parallel_shares.end(), turn.parallel_shares);
        for_each(*d_state.through, d_state.values, turn);
        d_kinetic_of_direction->apply(turn.arrays.direction, turn.arrays.kinetic_of_direction);
        const field_line along = line();
        const double distance = along.downhill();
        d_places = along.at(distance);
        for (int c = 0; c < d_components; c++)
            d_parallel_shares[c] = along.parallel_share(c);
        return distance;
    }

    field_line line()
    {
        std::vector<field_line::component> components;
        std::vector<field_line::pair> pairs;
        const auto add_pair = [&](size_t first, size_t second, const std::array<double, 9>& sums) {
            pairs.push_back({first, second});
            for (size_t i = 0; i < sums.size(); i++)
                pairs.back().energy[i / 3][i % 3] =
                    d_state.problem.interaction[first][second] * sums[i];
        };
        const auto own = d_state.sum_many(d_components, field_maths::own_integrals<T>{arrays()});
        for (int c = 0; c < d_components; c++) {
            const double* s = own[c].of;
            components.push_back(
                {d_norms[c] / d_state.cell_volume, {s[0], s[1], s[2]}, {s[3], s[4], s[5]}});
            add_pair(c, c, {s[6], s[7], s[8], s[7], s[9], s[10], s[8], s[10], s[11]});
        }
        for (int c = 1; c < d_components; c++) {
            const auto shared = d_state.sum_many(c, field_maths::shared_integrals<T>{arrays(), c});
            for (int other = 0; other < c; other++) {
                const double* s = shared[other].of;
                add_pair(other, c, {s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7], s[8]});
            }
        }
        return {std::move(components), std::move(pairs)};
    }

    descent_report report(bool is_stuck = false) const
    {
        const double norm = std::accumulate(d_norms.begin(), d_norms.end(), 0.0);
        descent_report result{0, 0, 0, {}, is_stuck};
        for (int c = 0; c < d_components; c++) {
            const field_line::place& place = d_places[c];
            const double linear = d_state.view.lowest[c] + place.linear_energy;
            result.energy += d_norms[c] / norm * (linear + place.mean_field / 2);
            const double residual =
                std::sqrt(d_residual_sums[c].of[0] * d_state.cell_volume / d_norms[c]);
            if (std::isnan(residual) || residual > result.residual)
                result.residual = residual;
            result.scale += d_norms[c] / norm * scale_of(place);
            result.chemical_potentials.push_back(linear + place.mean_field);
        }
        return result;
    }

    static few_sums total(const std::vector<few_sums>& sums)
    {
        return std::accumulate(sums.begin(), sums.end(), few_sums{});
    }

    field_state<T>& d_state;
    int d_components;
    kinetic_operator<T> d_kinetic;
    std::optional<axes_fft<float>> d_fft;
    std::optional<kinetic_operator<float>> d_kinetic_of_direction;
    device_array<cf32> d_corrections;
    std::vector<double> d_norms;
    std::vector<field_line::place> d_places;
    std::array<double, max_field_components> d_shifts{}, d_parallel_shares{};
    std::vector<few_sums> d_residual_sums;
    double d_unit = 1, d_last_unit = 1; ///< of the stored residual
    double d_last_overlap = 0, d_overlap_with_last = 0;
};

} // namespace gr::gpudsp
