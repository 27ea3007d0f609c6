#pragma once

#include "ops/adaptive/lattice_scan.h"

namespace gr::gpudsp {

/// A gradient adaptive lattice with a normalised ladder.
struct gradient_lattice {
    static constexpr const char* name = "lattice";
    template <class V>
    using round_map = leaky_map<V, 1, 1>;
    template <class V>
    using round_state = typename round_map<V>::state;
    static constexpr int state_reals = round_state<float>::stored_reals;
    static constexpr int map_reals = round_map<float>::size;

    /// A stage has a ladder round (its tap, its energy and its last backward error), then a
    /// lattice round (its reflection, and the error's power).
    GPUDSP_HD static constexpr int ladder_round(int stage) { return 2 * stage + 1; }
    GPUDSP_HD static constexpr int lattice_round(int stage) { return 2 * stage + 2; }
    GPUDSP_HD static constexpr int rounds(int stages) { return lattice_round(stages) + 1; }

    template <class T>
    static void begin_stage(T* states, int stage, double energy)
    {
        round_state<T> ladder{};
        ladder.level(0) = T(energy);
        ladder.store(states + state_offset<gradient_lattice>(0, 0, ladder_round(stage)));
    }

    template <class T>
    static lattice_stage read_stage(const T* states, int stage)
    {
        const T* first = states + state_offset<gradient_lattice>(0, 0, ladder_round(stage));
        auto lattice = round_state<T>::stored_at(first + state_reals);
        const std::complex<double> k = on_host(lattice.coefficient(0));
        return {on_host(round_state<T>::stored_at(first).coefficient(0)), k, k, lattice.level(0)};
    }

    /// Turns `e` from the desired signal into the error, and returns the inputs' energy.
    /// `e`, `floor` and `norm` are arrays as long as `f`; the last two are scratch.
    template <class T, class V, int Run, class Errors, class Levels, class Team>
    GPUDSP_HD static V filter(const lattice_job<T>& job, cx<V> (&f)[Run], Errors& e, Levels& floor,
                              Levels& norm, Team& team)
    {
        const V zero{}, forget = zero + job.forget, beta = T(1) - forget;
        const V mu_lattice = zero + job.mu_lattice, mu_ladder = zero + job.mu_ladder;
        const tracked_inputs<V> inputs = track_inputs(job, f, e, floor, team);
        round_map<V> fresh{};
        fresh.level_leak() = inputs.level_leak;
        cx<V> b[Run];
        V step[Run];
        GPUDSP_UNROLL
        for (int i = 0; i < Run; i++) {
            norm[i] = floor[i];
            b[i] = f[i];
        }

        for (int stage = 0; stage <= job.stages; stage++) {
            // The level here is the stage's energy less the coming sample's forward error. Unlike
            // the energy itself, it needs no delayed sample, so it shares a round with the tap.
            round_map<V> map = fresh;
            V& level_gain = map.level_gain(0);
            GPUDSP_UNROLL
            for (int i = 0; i < Run; i++) {
                const V backward = squares(b[i].re, b[i].im);
                step[i] = quotient(mu_ladder, norm[i] += backward);
                map.then(0, step[i], backward, b[i] * conjugate(e[i]));
                level_gain = beta * (level_gain + squares(f[i].re, f[i].im)) + backward;
            }
            level_gain *= forget;
            round_state<V> state = team.scan(ladder_round(stage), map, b[Run - 1]);

            map = fresh;
            GPUDSP_UNROLL
            for (int i = 0; i < Run; i++) {
                const cx<V> tap = state.coefficient(0), delayed = state.edge;
                const cx<V> error = e[i] = multiply_add(cx<V>{-tap.re, tap.im}, b[i], e[i]);
                state.set_coefficient(0, multiply_add(b[i], step[i] * conjugate(error), tap));
                const V forward = squares(f[i].im, f[i].re);
                const V energy = state.level(0) + forget * forward;
                state.edge = b[i];
                state.level(0) = smoothed(energy, squares(b[i].im, b[i].re), forget);
                team.keep(ladder_round(stage), i, state);

                b[i] = delayed;
                step[i] = quotient(mu_lattice, energy + floor[i]);
                map.then(0, step[i], forward + squares(delayed.im, delayed.re),
                         conjugate(f[i]) * delayed);
                level_gain = beta * level_gain + error.re * error.re + error.im * error.im;
            }
            map.scale_pulls(0, zero - T(2));
            level_gain *= forget;
            state = team.scan(lattice_round(stage), map, cx<V>{});

            GPUDSP_UNROLL
            for (int i = 0; i < Run; i++) {
                const cx<V> k = state.coefficient(0), delayed = b[i], forward = f[i];
                f[i] = multiply_add(conjugate(k), delayed, forward);
                b[i] = multiply_add(k, forward, delayed);
                state.set_coefficient(0, k - step[i] * multiply_add(conjugate(forward), b[i],
                                                                    delayed * conjugate(f[i])));
                state.level(0) = smoothed(state.level(0), power(e[i]), forget);
                team.keep(lattice_round(stage), i, state);
            }
        }
        return inputs.energy;
    }
};

} // namespace gr::gpudsp
