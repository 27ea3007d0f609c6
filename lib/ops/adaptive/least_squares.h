#pragma once

// The canceller's normal equations, built and solved by a team of threads or by one.

#include "core/support.h"

#include <cfloat>

namespace gr::gpudsp {

struct least_squares_job {
    /// By interval, reference p, input q and then lag i, with `lags` of them: the sum over the
    /// interval of conj(x_p[n - i]) x_q[n]. The desired signal is the last input.
    const cf64* correlations;
    /// By reference, then each interval's start and the last one's end: the `taps` samples before
    /// it, the latest first.
    const cf64* edges;
    const double* desired_energies; ///< by interval
    cf64* weights;                  ///< by interval, reference and then delay
    cf64* matrices;
    double* diagonals;
    /// By interval: whether correlations from single-precision FFTs are too coarse for it. A
    /// second attempt, on better ones, solves only these.
    int* too_coarse;
    int64_t intervals, lags;
    int references, taps;
    bool is_second_attempt;

    GPUDSP_HD int64_t unknowns() const { return int64_t(references) * taps; }
    /// Column j holds the lower triangle's rows j and up, the conjugate of the right side, and a
    /// probe of the condition.
    GPUDSP_HD int64_t matrix_size() const { return unknowns() * (unknowns() + 2); }
    GPUDSP_HD int64_t diagonal_size() const { return unknowns() + references; }
};

/// Threads have ranks below team.size. They apply team.depth columns to a panel at a time.
template <class Team>
class normal_equations {
public:
    GPUDSP_HD normal_equations(const least_squares_job& job, int64_t interval, Team team)
        : d_job(job), d_interval(interval), d_team(team), d_size(int(job.unknowns())),
          d_matrix(job.matrices + interval * job.matrix_size()),
          d_inverse_pivots(job.diagonals + interval * job.diagonal_size()),
          d_energies(d_inverse_pivots + d_size)
    {
    }

    GPUDSP_HD void solve() const
    {
        int& too_coarse = d_job.too_coarse[d_interval];
        if (d_job.is_second_attempt && !too_coarse)
            return;
        build();
        const bool is_factorised = factorise();
        if (!d_job.is_second_attempt && d_team.rank == 0)
            too_coarse = !is_factorised || shows_rounding();
        d_team.sync();
        if (is_factorised)
            substitute_back();
    }

private:
    static constexpr int panel = 8;

    GPUDSP_HD cf64& entry(int row, int column) const
    {
        return d_matrix[int64_t(column) * (d_size + 2) + row];
    }
    GPUDSP_HD cf64 correlation(int p, int q, int lag) const
    {
        const int64_t pair = (d_interval * d_job.references + p) * (d_job.references + 1) + q;
        return d_job.correlations[pair * d_job.lags + lag];
    }
    GPUDSP_HD const cf64* edge(int reference) const
    {
        return d_job.edges + (reference * (d_job.intervals + 1) + d_interval) * d_job.taps;
    }

    GPUDSP_HD void build() const
    {
        const int taps = d_job.taps, references = d_job.references;
        for (int task = d_team.rank; task < references * d_size; task += d_team.size)
            walk_diagonal(task % d_size / taps, task / d_size, task % taps);
        d_team.sync();
        for (int row = d_team.rank; row < d_size; row += d_team.size) {
            entry(d_size, row) = conjugate(correlation(row / taps, references, row % taps));
            // A chirp has some of every frequency, and so of every eigenvector.
            entry(d_size + 1, row) = sqrt(d_energies[row / taps]) * phasor(0.618034 * row * row);
        }
        d_team.sync();
    }

    /// A step down a diagonal of the block of references p and q moves the sum one sample into
    /// the past.
    GPUDSP_HD void walk_diagonal(int p, int q, int lag) const
    {
        if (lag == 0 && p < q)
            return; // its mirror image has it
        const int taps = d_job.taps;
        const cf64 *x = edge(p), *y = edge(q);
        cf64 sum = correlation(p, q, lag);
        double largest = 0;
        for (int i = lag, j = 0; i < taps; i++, j++) {
            if (p >= q)
                entry(p * taps + i, q * taps + j) = sum;
            else
                entry(q * taps + j, p * taps + i) = conjugate(sum);
            largest = maximum(largest, sum.re);
            sum = sum + conjugate(x[i]) * y[j] - conjugate(x[taps + i]) * y[taps + j];
        }
        if (lag == 0 && p == q)
            d_energies[p] = largest;
    }

    /// Takes what columns `from` to `to` explain out of `Width` columns, which begin at `first`.
    template <int Width>
    GPUDSP_HD void eliminate(int first, int from, int to) const
    {
        for (int row = first + d_team.rank; row < d_size + 2; row += d_team.size) {
            cf64 sums[Width] = {};
#ifdef __CUDA_ARCH__
#pragma unroll 2
#endif
            for (int k = from; k < to; k++) {
                const cf64 factor = d_inverse_pivots[k] * entry(row, k);
                const cf64* across = &entry(first, k);
                GPUDSP_UNROLL
                for (int c = 0; c < Width; c++)
                    sums[c] = multiply_add(factor, conjugate(across[c]), sums[c]);
            }
            GPUDSP_UNROLL
            for (int c = 0; c < Width; c++)
                if (first + c <= row)
                    entry(row, first + c) = entry(row, first + c) - sums[c];
        }
    }

    /// L D L^H in place, a panel at a time; the extra rows get the forward substitution. A first
    /// attempt gives up at a pivot below zero.
    GPUDSP_HD bool factorise() const
    {
        // A narrow-band reference makes the matrix singular. This loading is well above the
        // rounding errors of double precision, and 110 dB below the reference.
        constexpr double loading = 1e-11;
        // The first panel is the narrow one, since it has no columns before it.
        for (int first = 0, end = (d_size - 1) % panel + 1; first < d_size;
             first = end, end += panel) {
            for (int from = 0; from < first; from += Team::depth)
                eliminate<panel>(first, from, minimum(first, from + Team::depth));
            d_team.sync();
            for (int j = first; j < end; j++) {
                eliminate<1>(j, first, j);
                if (d_team.rank == 0) // which has just finished this entry
                    d_inverse_pivots[j] = 1 / (maximum(entry(j, j).re, 0.0) +
                                               loading * d_energies[j / d_job.taps] + DBL_MIN);
                d_team.sync();
                if (entry(j, j).re < 0 && !d_job.is_second_attempt)
                    return false;
            }
        }
        return true;
    }

    /// Single precision adds about 1e-15 of the desired signal's power to the residual, times the
    /// mean inverse eigenvalue, which the probe estimates. That may be 110 dB down, or 30 dB below
    /// a residual large enough to be measured here. A NaN passes, since no precision would help.
    GPUDSP_HD bool shows_rounding() const
    {
        double trace = 0, explained = 0;
        for (int j = 0; j < d_size; j++) {
            explained += d_inverse_pivots[j] * power(entry(d_size, j));
            trace += d_inverse_pivots[j] * power(entry(d_size + 1, j));
        }
        const bool is_deep = explained > (1 - 1e-5) * d_job.desired_energies[d_interval];
        return trace > (is_deep ? 1e4 : 1e7) * d_size;
    }

    GPUDSP_HD void substitute_back() const
    {
        for (int i = d_size - 1; i >= 0; i--) {
            const cf64 conjugate_weight = d_inverse_pivots[i] * entry(d_size, i);
            if (d_team.rank == 0)
                d_job.weights[d_interval * d_size + i] = conjugate(conjugate_weight);
            for (int k = d_team.rank; k < i; k += d_team.size)
                entry(d_size, k) = entry(d_size, k) - entry(i, k) * conjugate_weight;
            d_team.sync();
        }
    }

    least_squares_job d_job;
    int64_t d_interval;
    Team d_team;
    int d_size;
    cf64* d_matrix;
    double *d_inverse_pivots, *d_energies; ///< the latter by reference
};

void run_cpu(const least_squares_job& job);
void run_cuda(queue& on, const least_squares_job& job);

} // namespace gr::gpudsp
