#pragma once

#include "ops/adaptive/lattice_scan.h"

namespace gr::gpudsp {

/// Recursive least squares, as a lattice of a-priori errors with error feedback.
struct least_squares_lattice {
    static constexpr const char* name = "rls_lattice";

    /// A stage's first round has its two energies and the power of the error that enters it. Its
    /// edge is the last backward error. One more such round follows the last stage.
    template <class V>
    using energy_map = leaky_map<V, 0, 3>;
    static constexpr int backward_energy = 0, forward_energy = 1, error_power = 2;
    /// Its second has the coefficients. Its edge is the next stage's last conversion factor.
    template <class V>
    using coefficient_map = leaky_map<V, 3, 0>;
    static constexpr int tap = 0, k_forward = 1, k_backward = 2;

    static constexpr int state_reals = coefficient_map<float>::state::stored_reals;
    static constexpr int map_reals = coefficient_map<float>::size;
    GPUDSP_HD static constexpr int energy_round(int stage) { return 2 * stage + 1; }
    GPUDSP_HD static constexpr int coefficient_round(int stage) { return 2 * stage + 2; }
    GPUDSP_HD static constexpr int rounds(int stages) { return energy_round(stages + 1) + 1; }

    template <class T>
    static void begin_stage(T* states, int stage, double /*energy*/)
    {
        const typename coefficient_map<T>::state fresh{{}, {1, 0}};
        fresh.store(states + state_offset<least_squares_lattice>(0, 0, coefficient_round(stage)));
    }

    template <class T>
    static lattice_stage read_stage(const T* states, int stage)
    {
        const T* first =
            states + state_offset<least_squares_lattice>(0, 0, coefficient_round(stage));
        const auto own = coefficient_map<T>::state::stored_at(first);
        return {on_host(own.coefficient(tap)), on_host(own.coefficient(k_forward)),
                on_host(conjugate(own.coefficient(k_backward))),
                energy_map<T>::state::stored_at(first + state_reals).level(error_power)};
    }

    template <class T>
    static void read_last_step(const T* states, int stage, double floor, lattice_stage& into)
    {
        const T* first = states + state_offset<least_squares_lattice>(0, 0, energy_round(stage));
        auto levels = energy_map<T>::state::stored_at(first);
        const double conversion =
            stage ? coefficient_map<T>::state::stored_at(first - state_reals).edge.re : 1;
        into.last_error = on_host(levels.edge);
        into.last_step = conversion / (levels.level(backward_energy) + floor);
    }

    template <class T>
    static void write_tap(T* states, int stage, std::complex<double> value)
    {
        T* first = states + state_offset<least_squares_lattice>(0, 0, coefficient_round(stage));
        auto own = coefficient_map<T>::state::stored_at(first);
        own.set_coefficient(tap, {T(value.real()), T(value.imag())});
        own.store(first);
    }

    /// Turns `e` from the desired signal into the error, and returns the inputs' energy.
    /// `e`, `floor` and `conversion` are arrays as long as `f`; the last two are scratch.
    template <class T, class V, int Run, class Errors, class Levels, class Team>
    GPUDSP_HD static V filter(const lattice_job<T>& job, cx<V> (&f)[Run], Errors& e, Levels& floor,
                              Levels& conversion, Team& team)
    {
        const V one = V{} + T(1), forget = V{} + job.forget, adapting = V{} + job.mu_ladder;
        const auto aged = [forget](V energy) { return energy - forget * energy; };
        const tracked_inputs<V> inputs = track_inputs(job, f, e, floor, team);
        cx<V> b[Run];
        V conversion_before = one;
        GPUDSP_UNROLL
        for (int i = 0; i < Run; i++) {
            conversion[i] = one;
            b[i] = f[i];
        }

        for (int stage = 0;; stage++) {
            energy_map<V> energies{};
            energies.level_leak() = inputs.level_leak;
            V late_conversion = conversion_before;
            GPUDSP_UNROLL
            for (int i = 0; i < Run; i++) {
                V& backward = energies.level_gain(backward_energy);
                V& forward = energies.level_gain(forward_energy);
                V& error = energies.level_gain(error_power);
                forward = aged(forward) + late_conversion * squares(f[i].re, f[i].im);
                late_conversion = conversion[i];
                backward = aged(backward) + late_conversion * squares(b[i].re, b[i].im);
                error = smoothed(error, power(e[i]), forget);
            }
            auto levels = team.scan(energy_round(stage), energies, b[Run - 1]);
            if (stage > job.stages) {
                GPUDSP_UNROLL
                for (int i = 0; i < Run; i++) {
                    V& error = levels.level(error_power);
                    error = smoothed(error, power(e[i]), forget);
                    team.keep(energy_round(stage), i, levels);
                }
                return inputs.energy;
            }

            // The forward reflection takes the tap's step, and its backward error, a sample late.
            const cx<V> b_before = levels.edge;
            V backward_step[Run + 1], forward_step[Run];
            backward_step[0] =
                adapting *
                quotient(conversion_before, levels.level(backward_energy) + inputs.floor_before);
            coefficient_map<V> map{};
            late_conversion = conversion_before;
            V late_power = power(b_before);
            GPUDSP_UNROLL
            for (int i = 0; i < Run; i++) {
                V &backward = levels.level(backward_energy),
                  &forward = levels.level(forward_energy);
                const cx<V> late = levels.edge;
                const V b_power = squares(b[i].im, b[i].re), f_power = squares(f[i].im, f[i].re);
                forward = aged(forward) + late_conversion * f_power;
                forward_step[i] = adapting * quotient(late_conversion, forward + floor[i]);
                late_conversion = conversion[i];
                const V remembered = aged(backward);
                backward = remembered + late_conversion * b_power;
                const V gain = quotient(late_conversion, backward + floor[i]);
                backward_step[i + 1] = adapting * gain;
                conversion[i] = gain * (remembered + floor[i]);
                levels.level(error_power) =
                    smoothed(levels.level(error_power), power(e[i]), forget);
                levels.edge = b[i];
                team.keep(energy_round(stage), i, levels);

                const cx<V> pull = late * conjugate(f[i]);
                map.then(tap, backward_step[i + 1], b_power, b[i] * conjugate(e[i]));
                map.then(k_forward, backward_step[i], late_power, {-pull.re, -pull.im});
                map.then(k_backward, forward_step[i], f_power, {-pull.re, pull.im});
                late_power = b_power;
            }
            auto state = team.scan(coefficient_round(stage), map, cx<V>{conversion[Run - 1], V{}});
            conversion_before = state.edge.re;

            cx<V> late = b_before;
            GPUDSP_UNROLL
            for (int i = 0; i < Run; i++) {
                const cx<V> h = state.coefficient(tap), ahead = f[i], behind = b[i];
                const cx<V> kf = state.coefficient(k_forward), kb = state.coefficient(k_backward);
                const cx<V> error = e[i] = multiply_add(cx<V>{-h.re, h.im}, behind, e[i]);
                f[i] = multiply_add(conjugate(kf), late, ahead);
                b[i] = multiply_add(conjugate(kb), ahead, late);
                state.set_coefficient(tap, h + backward_step[i + 1] * (behind * conjugate(error)));
                state.set_coefficient(k_forward, kf - backward_step[i] * (late * conjugate(f[i])));
                state.set_coefficient(k_backward, kb - forward_step[i] * (ahead * conjugate(b[i])));
                state.edge = {conversion[i], V{}};
                team.keep(coefficient_round(stage), i, state);
                late = behind;
            }
        }
    }
};

} // namespace gr::gpudsp
