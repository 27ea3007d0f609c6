#pragma once

// Split steps of a field, in real or imaginary time.

#include "ops/split_step/stepper.h"
#include "solvers/field/state.cuh"

namespace gr::gpudsp {
namespace field_maths {

template <class T>
struct decay_factor {
    const T* potential;
    double dt, lowest;
    GPUDSP_HD T operator()(int64_t i) const { return T(exp(-dt * (potential[i] - lowest))); }
};

template <class T>
struct phase_factor {
    const T *potential, *gain;
    double dt;
    GPUDSP_HD cx<T> operator()(int64_t i) const
    {
        return precision_cast<T>((gain ? exp(dt * gain[i]) : 1) * phasor(-dt / pi * potential[i]));
    }
};

template <class T>
struct free_flight {
    field_grid<T> grid;
    factor_view<T> half;
    const cx<T>* spectrum;
    T scale;
    bool is_whole;
    GPUDSP_HD cx<T> operator()(int64_t index) const
    {
        const cx<T> factor = half.at(grid.site(index).point);
        return scale * spectrum[index] * (is_whole ? factor * factor : factor);
    }
};

/// Solves a step of all but the kinetic term exactly, for every component at a point.
template <class T>
struct local_step {
    field_view<T> field;
    field_term<T> gain;
    field_drives<T> drives;
    T dt;
    T half_turns_of_lowest[max_field_components];

    GPUDSP_HD void operator()(int64_t point) const
    {
        T mean_densities[max_field_components], growths[max_field_components];
        for (int c = 0; c < field.components; c++) {
            const T exponent = gain.values ? dt * gain.at({c, point}) : 0;
            const T growth = exponent == 0 ? 0 : std::expm1(exponent);
            growths[c] = 1 + growth;
            mean_densities[c] = power(field.values[c * field.grid.size() + point]) *
                                (exponent == 0 ? 1 : growth / exponent * (1 + growth / 2));
        }
        for (int c = 0; c < field.components; c++) {
            T energy = field.height({c, point}) + drives.at({c, point});
            for (int other = 0; other < field.components; other++)
                energy += field.interaction[c][other] * mean_densities[other];
            cx<T>& value = field.values[c * field.grid.size() + point];
            value = growths[c] * phasor(half_turns_of_lowest[c] - dt * T(1 / pi) * energy) * value;
        }
    }
};

} // namespace field_maths

template <class T>
class field_steps {
public:
    explicit field_steps(field_state<T>& state)
        : d_state(state), d_is_imaginary(state.problem.method == "imaginary time"),
          d_half_kinetic(
              state.on, *state.through,
              {state.view.grid.lengths[0], state.view.grid.lengths[1], state.view.grid.lengths[2]})
    {
        // The stepper holds the density fixed through a step, which absorption does not.
        if (state.view.components == 1 && state.drives.count == 0 &&
            (!state.gain.values || interaction() == 0))
            d_stepper.emplace(state.on, *state.through, state.problem.shape, 1);
    }

    void advance(double dt, int64_t steps, const std::vector<double>& strengths)
    {
        const std::complex<double> exponent = d_is_imaginary ? -dt : std::complex<double>(0, -dt);
        if (dt != d_dt)
            set_factors(d_dt = dt, exponent);
        cx<T>* field = d_state.view.values;
        if (d_stepper)
            d_stepper->run(field, field, 1, steps, exponent * interaction(), d_is_imaginary);
        else
            advance_in_general(steps, strengths);
        d_state.through->finish();
    }

private:
    double interaction() const { return d_state.problem.interaction[0][0]; }

    void set_factors(double dt, std::complex<double> exponent)
    {
        const field_problem& problem = d_state.problem;
        std::vector<complex_values> halves(problem.shape.size());
        for (size_t axis = 0; axis < halves.size(); axis++) {
            const int64_t length = problem.shape[axis];
            const double step = 2 * pi / (double(length) * problem.spacing[axis]);
            for (int64_t i = 0; i < length; i++)
                halves[axis].push_back(
                    std::exp(exponent * power(double(std::min(i, length - i)) * step) / 4.0));
        }
        if (!d_stepper) {
            halves.resize(3, {1});
            return d_half_kinetic.assign_by_axis({halves[0], halves[1], halves[2]});
        }
        d_stepper->set_half_kinetic_by_axis(halves);
        grid_factor<T>& factor = d_stepper->potential();
        const T* potential = d_state.view.potential.values;
        if (d_is_imaginary)
            generate(*d_state.through, factor.template overwrite<T>(), d_state.values,
                     field_maths::decay_factor<T>{potential, dt, d_state.view.lowest[0]});
        else
            generate(*d_state.through, factor.template overwrite<cx<T>>(), d_state.values,
                     field_maths::phase_factor<T>{potential, d_state.gain.values, dt});
    }

    void advance_in_general(int64_t steps, const std::vector<double>& strengths)
    {
        const field_view<T>& field = d_state.view;
        field_maths::local_step<T> local{field, d_state.gain, {}, T(d_dt)};
        for (int c = 0; c < field.components; c++)
            local.half_turns_of_lowest[c] = T(std::remainder(-d_dt / pi * field.lowest[c], 2));
        for (int64_t step = 0; step <= steps; step++) {
            d_state.fft.run(field.values, field.values, field.components, true);
            generate(*d_state.through, field.values, d_state.values,
                     field_maths::free_flight<T>{field.grid, d_half_kinetic.view(), field.values,
                                                 T(1 / double(field.grid.size())),
                                                 step > 0 && step < steps});
            d_state.fft.run(field.values, field.values, field.components, false);
            if (step < steps) {
                local.drives = d_state.drives_at(strengths.data() + step * d_state.drives.count);
                for_each(*d_state.through, field.grid.size(), local);
            }
        }
    }

    field_state<T>& d_state;
    bool d_is_imaginary;
    double d_dt = NAN;
    std::optional<stepper<T>> d_stepper;
    grid_factor<T> d_half_kinetic;
};

} // namespace gr::gpudsp
