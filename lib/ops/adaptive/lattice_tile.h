#pragma once

// The lattice over one tile of samples, for the CPU and the GPU alike. Every quantity that it
// adapts follows s <- s - leak * s + gain, with leak and gain known for each sample, so a team of
// workers, each with a run of samples, can find the state at each run's start by a prefix scan.
// docs/design.md derives it.

#include "core/support.h"

namespace gr::gpudsp {

/// What one round of scans carries: a coefficient, a running power, and a delayed sample.
template <class V>
struct lattice_state {
    cx<V> coefficient;
    V level;
    cx<V> edge;
};

/// Round 0 tracks the reference's power. Stage m has a ladder round (its tap, its energy and its
/// last backward error), then a lattice round (its reflection, and the error's power).
GPUDSP_HD constexpr int ladder_round(int stage) { return 2 * stage + 1; }
GPUDSP_HD constexpr int lattice_round(int stage) { return 2 * stage + 2; }
GPUDSP_HD constexpr int lattice_rounds(int stages) { return lattice_round(stages) + 1; }

/// The effect of a run of samples on a state. It holds 1 - a, not the factor a, because in
/// single precision a small step would vanish beside the 1.
template <class V>
struct leaky_map {
    V leak;
    cx<V> gain;
    V level_leak, level_gain;

    /// Appends one sample of s <- s + step * (pull - drag * s).
    GPUDSP_HD void then(V step, V drag, cx<V> pull)
    {
        leak = leak + step * (drag - drag * leak);
        gain = gain + step * (pull - drag * gain);
    }
    GPUDSP_HD leaky_map followed_by(const leaky_map& next) const
    {
        leaky_map both = *this;
        both.leak = leak - next.leak * leak + next.leak;
        both.gain = gain - next.leak * gain + next.gain;
        both.level_leak = level_leak - next.level_leak * level_leak + next.level_leak;
        both.level_gain = level_gain - next.level_leak * level_gain + next.level_gain;
        return both;
    }
    GPUDSP_HD void apply(lattice_state<V>& state) const
    {
        state.coefficient = state.coefficient - leak * state.coefficient + gain;
        state.level = state.level - level_leak * state.level + level_gain;
    }
};

template <class T>
struct lattice_job {
    const cx<T>*reference, *desired;
    cx<T>*error, *estimate;
    const lattice_state<T>* before; ///< by lane, then round
    lattice_state<T>* after;
    int* alarm; ///< in host memory; set when the state is no longer finite
    int64_t samples, lanes;
    int stages;
    T mu_lattice, mu_ladder, forget; ///< forget is 1 - beta
    T floor;                         ///< 0 to follow the reference's power

    GPUDSP_HD void keep(int64_t lane, int round, const lattice_state<T>& state) const
    {
        after[lane * lattice_rounds(stages) + round] = state;
        if (const T size = power(state.coefficient) + state.level; size - size != 0 && alarm)
            *alarm = 1;
    }
};

template <class V>
GPUDSP_HD V quotient(V a, V b)
{
    return a / b;
}

/// a^2 + b^2. A sweep that swaps the two keeps the compiler from holding the last sweep's sums
/// in registers, which the samples need.
template <class V>
GPUDSP_HD V squares(V a, V b)
{
    return a * a + b * b;
}

#ifdef __CUDA_ARCH__
template <>
GPUDSP_HD float quotient(float a, float b)
{
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(b));
    return a * b;
}
template <>
GPUDSP_HD float squares(float a, float b)
{
    return fmaf(a, a, b * b);
}
template <>
GPUDSP_HD double squares(double a, double b)
{
    return fma(a, a, b * b);
}
#endif

/// Turns `e` from the desired signal into the error. V is a real number, or a SIMD vector with a
/// worker in each lane. team.scan(round, map, edge) gives the state at the start of this worker's
/// run; team.keep(round, i, state) is offered the state after each sample.
/// `e`, `floor` and `norm` are arrays as long as `f`; the last two are scratch.
template <class T, class V, int Run, class Errors, class Levels, class Team>
GPUDSP_HD void lattice_tile(const lattice_job<T>& job, cx<V> (&f)[Run], Errors& e, Levels& floor,
                            Levels& norm, Team& team)
{
    const V zero{}, forget = zero + job.forget, beta = T(1) - forget;
    const V mu_lattice = zero + job.mu_lattice, mu_ladder = zero + job.mu_ladder;
    const auto smoothed = [forget](V level, V next) { return level + forget * (next - level); };
    leaky_map<V> fresh{};
    cx<V> b[Run];
    V step[Run];

    leaky_map<V> map = fresh;
    GPUDSP_UNROLL
    for (int i = 0; i < Run; i++) {
        fresh.level_leak = smoothed(fresh.level_leak, zero + T(1));
        map.level_gain = smoothed(map.level_gain, power(f[i]));
    }
    map.level_leak = fresh.level_leak;
    lattice_state<V> state = team.scan(0, map, cx<V>{});
    GPUDSP_UNROLL
    for (int i = 0; i < Run; i++) {
        state.level = smoothed(state.level, power(f[i]));
        team.keep(0, i, state);
        norm[i] = floor[i] = job.floor > 0 ? zero + job.floor : T(1e-2) * state.level + T(1e-20);
        b[i] = f[i];
    }

    for (int stage = 0; stage <= job.stages; stage++) {
        // The level here is the stage's energy less the coming sample's forward error. Unlike the
        // energy itself, it needs no delayed sample, so it shares a round with the ladder's tap.
        map = fresh;
        GPUDSP_UNROLL
        for (int i = 0; i < Run; i++) {
            const V backward = squares(b[i].re, b[i].im);
            step[i] = quotient(mu_ladder, norm[i] += backward);
            map.then(step[i], backward, b[i] * conjugate(e[i]));
            map.level_gain = beta * (map.level_gain + squares(f[i].re, f[i].im)) + backward;
        }
        map.level_gain *= forget;
        state = team.scan(ladder_round(stage), map, b[Run - 1]);

        map = fresh;
        GPUDSP_UNROLL
        for (int i = 0; i < Run; i++) {
            cx<V>& tap = state.coefficient;
            const cx<V> error = e[i] = multiply_add(cx<V>{-tap.re, tap.im}, b[i], e[i]);
            tap = multiply_add(b[i], step[i] * conjugate(error), tap);
            const cx<V> delayed = state.edge;
            const V forward = squares(f[i].im, f[i].re), energy = state.level + forget * forward;
            state.edge = b[i];
            state.level = smoothed(energy, squares(b[i].im, b[i].re));
            team.keep(ladder_round(stage), i, state);

            b[i] = delayed;
            step[i] = quotient(mu_lattice, energy + floor[i]);
            map.then(step[i], forward + squares(delayed.im, delayed.re), conjugate(f[i]) * delayed);
            map.level_gain = beta * map.level_gain + error.re * error.re + error.im * error.im;
        }
        map.gain = (zero - T(2)) * map.gain;
        map.level_gain *= forget;
        state = team.scan(lattice_round(stage), map, cx<V>{});

        GPUDSP_UNROLL
        for (int i = 0; i < Run; i++) {
            cx<V>& k = state.coefficient;
            const cx<V> delayed = b[i], forward = f[i];
            f[i] = multiply_add(conjugate(k), delayed, forward);
            b[i] = multiply_add(k, forward, delayed);
            k = k - step[i] * multiply_add(conjugate(forward), b[i], delayed * conjugate(f[i]));
            state.level = smoothed(state.level, power(e[i]));
            team.keep(lattice_round(stage), i, state);
        }
    }
}

template <class T>
void run_cpu(const lattice_job<T>& job);

/// Memory through which the tiles of a launch pass their scans on.
struct lattice_mailboxes {
    device_array<uint64_t> words;
    int64_t cleared = 0;
    uint32_t launches = 0;
};

/// The most samples of each lane for one launch.
template <class T>
int64_t lattice_launch_limit(int stages, int64_t lanes);
template <class T>
void launch_lattice(device& gpu, queue& on, const lattice_job<T>& job,
                    lattice_mailboxes& mailboxes);

} // namespace gr::gpudsp
