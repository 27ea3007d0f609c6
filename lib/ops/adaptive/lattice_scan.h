#pragma once

// What both lattices are made of, for the CPU and the GPU alike. Every quantity that they adapt
// follows s <- s - leak * s + gain, with leak and gain known for each sample, so a team of workers,
// each with a run of samples, can find the state at each run's start by a prefix scan.
// docs/design.md derives it.
//
// V is a real number, or a SIMD vector with a worker in each lane. team.scan(round, map, edge)
// gives the state at the start of this worker's run, with the previous worker's edge.
// team.keep(round, i, state) is offered the state after each sample.

#include "core/support.h"
#include "ops/adaptive/lattice_filters.h"

namespace gr::gpudsp {

/// What one round of scans carries: complex coefficients, running powers, and a delayed sample.
template <class V, int Coefficients, int Levels>
struct lattice_state {
    static constexpr int size = 2 * Coefficients + Levels;
    static constexpr int stored_reals = size + 2;
    V values[size];
    cx<V> edge;

    GPUDSP_HD cx<V> coefficient(int c) const { return {values[2 * c], values[2 * c + 1]}; }
    GPUDSP_HD void set_coefficient(int c, cx<V> value)
    {
        values[2 * c] = value.re;
        values[2 * c + 1] = value.im;
    }
    GPUDSP_HD V& level(int l) { return values[2 * Coefficients + l]; }

    GPUDSP_HD static lattice_state stored_at(const V* reals)
    {
        lattice_state state;
        GPUDSP_UNROLL
        for (int i = 0; i < size; i++)
            state.values[i] = reals[i];
        state.edge = {reals[size], reals[size + 1]};
        return state;
    }
    GPUDSP_HD void store(V* reals) const
    {
        GPUDSP_UNROLL
        for (int i = 0; i < size; i++)
            reals[i] = values[i];
        reals[size] = edge.re;
        reals[size + 1] = edge.im;
    }
};

/// The effect of a run of samples on a state. It holds 1 - a, not the factor a, because in
/// single precision a small step would vanish beside the 1. The levels share one leak.
template <class V, int Coefficients, int Levels>
struct leaky_map {
    using state = lattice_state<V, Coefficients, Levels>;
    static constexpr int size = state::size + Coefficients + (Levels > 0 ? 1 : 0);
    V values[size]; ///< a gain for each of the state's values, and then the leaks

    GPUDSP_HD static constexpr int leak_of(int gain)
    {
        return state::size + (gain < 2 * Coefficients ? gain / 2 : Coefficients);
    }
    GPUDSP_HD V& level_gain(int l) { return values[2 * Coefficients + l]; }
    GPUDSP_HD V& level_leak() { return values[size - 1]; }

    /// Appends one sample of s <- s + step * (pull - drag * s) for coefficient c.
    GPUDSP_HD void then(int c, V step, V drag, cx<V> pull)
    {
        V &leak = values[state::size + c], &re = values[2 * c], &im = values[2 * c + 1];
        leak = leak + step * (drag - drag * leak);
        re = re + step * (pull.re - drag * re);
        im = im + step * (pull.im - drag * im);
    }
    GPUDSP_HD void scale_pulls(int c, V factor)
    {
        values[2 * c] *= factor;
        values[2 * c + 1] *= factor;
    }
    GPUDSP_HD leaky_map followed_by(const leaky_map& next) const
    {
        leaky_map both;
        GPUDSP_UNROLL
        for (int i = 0; i < size; i++) {
            const V leak = next.values[i < state::size ? leak_of(i) : i];
            both.values[i] = values[i] - leak * values[i] + next.values[i];
        }
        return both;
    }
    GPUDSP_HD void apply(state& to) const
    {
        GPUDSP_UNROLL
        for (int i = 0; i < state::size; i++)
            to.values[i] = to.values[i] - values[leak_of(i)] * to.values[i] + values[i];
    }

    /// The map that forgets everything and leaves `result`.
    GPUDSP_HD static leaky_map leaving(const state& result)
    {
        leaky_map map;
        GPUDSP_UNROLL
        for (int i = 0; i < size; i++)
            map.values[i] = i < state::size ? result.values[i] : V(1);
        return map;
    }
    /// What such a map leaves.
    GPUDSP_HD state result(cx<V> edge) const
    {
        state left;
        GPUDSP_UNROLL
        for (int i = 0; i < state::size; i++)
            left.values[i] = values[i];
        left.edge = edge;
        return left;
    }
};

/// Each is set once, and stays so until reset().
struct lattice_alarms {
    int bad_input, diverged;
};

template <class T>
struct lattice_job {
    const void *reference, *desired;
    void *error, *estimate;
    const T* before; ///< the states, by lane and then round
    T* after;
    lattice_alarms* alarms;
    int64_t samples, lanes;
    int stages;
    bool is_real;            ///< whether samples are T, and not cx<T>
    T mu_lattice, mu_ladder; ///< for least squares, 1 to adapt and 0 not to
    T forget;                ///< 1 - beta
    T floor_share, floor;    ///< the floor is that share of the reference's power, and this
    T divergence;            ///< the error's power over the inputs' energy that raises the alarm

    template <class S>
    GPUDSP_HD void load(int64_t at, cx<T>& x, cx<T>& d) const
    {
        x = as_complex(static_cast<const S*>(reference)[at]);
        d = as_complex(static_cast<const S*>(desired)[at]);
    }
    template <class S>
    GPUDSP_HD void store(int64_t at, cx<T> e) const
    {
        S sample;
        if constexpr (is_complex<S>)
            sample = e;
        else
            sample = e.re;
        static_cast<S*>(error)[at] = sample;
        if (estimate)
            static_cast<S*>(estimate)[at] = static_cast<const S*>(desired)[at] - sample;
    }
    GPUDSP_HD void judge(T error_power, T input_energy) const
    {
        if (!std::isfinite(input_energy))
            alarms->bad_input = 1;
        else if (!std::isfinite(error_power) || error_power > divergence * input_energy)
            alarms->diverged = 1;
    }
};

/// Where a lattice keeps a round's state.
template <class Lattice>
GPUDSP_HD int64_t state_offset(int stages, int64_t lane, int round)
{
    return (lane * Lattice::rounds(stages) + round) * Lattice::state_reals;
}

template <class T>
std::complex<double> on_host(cx<T> value)
{
    return {value.re, value.im};
}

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

template <class V>
GPUDSP_HD V smoothed(V level, V next, V forget)
{
    return level + forget * (next - level);
}

template <class V>
struct tracked_inputs {
    V level_leak;   ///< of a whole run
    V floor_before; ///< of the sample before the run
    V energy;       ///< of both inputs, over a longer time than any lattice spans
};

/// Round 0, which fills `floor`. Its level is the reference's power, and its coefficient holds the
/// two inputs' energies.
template <class T, class V, int Run, class Errors, class Levels, class Team>
GPUDSP_HD tracked_inputs<V> track_inputs(const lattice_job<T>& job, const cx<V> (&x)[Run],
                                         const Errors& d, Levels& floor, Team& team)
{
    const V one = V{} + T(1), forget = V{} + job.forget, slowly = V{} + T(1. / 4096);
    leaky_map<V, 1, 1> map{};
    GPUDSP_UNROLL
    for (int i = 0; i < Run; i++) {
        map.then(0, one, slowly, {power(x[i]), power(d[i])});
        map.level_leak() = smoothed(map.level_leak(), one, forget);
        map.level_gain(0) = smoothed(map.level_gain(0), power(x[i]), forget);
    }
    auto state = team.scan(0, map, cx<V>{});
    const V floor_before = job.floor_share * state.level(0) + job.floor;
    GPUDSP_UNROLL
    for (int i = 0; i < Run; i++) {
        state.set_coefficient(0, (one - slowly) * state.coefficient(0) +
                                     cx<V>{power(x[i]), power(d[i])});
        state.level(0) = smoothed(state.level(0), power(x[i]), forget);
        team.keep(0, i, state);
        floor[i] = job.floor_share * state.level(0) + job.floor;
    }
    return {map.level_leak(), floor_before, state.coefficient(0).re + state.coefficient(0).im};
}

template <class Lattice, class T>
void run_lattice_on_cpu(const lattice_job<T>& job);

/// Memory through which the tiles of a launch pass their scans on.
struct lattice_mailboxes {
    device_array<uint64_t> words;
    int64_t cleared = 0;
    uint32_t launches = 0;
};

/// The most samples of each lane for one launch.
template <class Lattice, class T>
int64_t lattice_launch_limit(int stages, int64_t lanes);
template <class Lattice, class T>
void launch_lattice(device& gpu, queue& on, const lattice_job<T>& job,
                    lattice_mailboxes& mailboxes);

} // namespace gr::gpudsp
