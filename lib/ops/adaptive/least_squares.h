#pragma once

// The canceller's normal equations, built and solved by a team of threads or by one.

#include "core/support.h"

#include <cfloat>

namespace gr::gpudsp {

/// For one lag i, the sums over an interval of conj(x[n - i]) x[n] and conj(x[n - i]) d[n].
struct correlations {
    cf64 with_itself, with_desired;

    GPUDSP_HD correlations operator+(const correlations& other) const
    {
        return {with_itself + other.with_itself, with_desired + other.with_desired};
    }
};

struct least_squares_job {
    const cf64* reference; ///< of the first interval; `taps` earlier samples lie before it
    const correlations* sums;
    cf64 *matrices, *weights;
    int64_t intervals, interval;
    int taps;

    /// Column j holds the lower triangle's rows j and up, then the conjugate of the right side.
    GPUDSP_HD int64_t matrix_size() const { return int64_t(taps) * (taps + 1); }
};

/// team.rank is below team.size, which is a multiple of team.width.
template <class Team>
GPUDSP_HD void solve_interval(const least_squares_job& job, int64_t which, Team team)
{
    const int taps = job.taps, pitch = taps + 1;
    const cf64 *begin = job.reference + which * job.interval, *end = begin + job.interval;
    const correlations* sums = job.sums + which * taps;
    cf64 *matrix = job.matrices + which * job.matrix_size(), *weights = job.weights + which * taps;

    // A step down a diagonal moves the sum one sample into the past.
    for (int lag = team.rank; lag < taps; lag += team.size) {
        cf64 entry = sums[lag].with_itself;
        for (int j = 0, i = lag; i < taps; i++, j++) {
            matrix[j * pitch + i] = entry;
            entry = entry + conjugate(begin[-1 - i]) * begin[-1 - j] -
                    conjugate(end[-1 - i]) * end[-1 - j];
        }
        matrix[lag * pitch + taps] = conjugate(sums[lag].with_desired);
    }
    team.sync();

    // A narrow-band reference makes the matrix singular. This loading is well above its rounding
    // errors, and 110 dB below the reference.
    double largest = 0;
    for (int j = 0; j < taps; j++)
        largest = maximum(largest, matrix[j * pitch + j].re);
    const double loading = 1e-11 * largest + DBL_MIN;
    const auto pivot = [&](int k) { return maximum(matrix[k * pitch + k].re, 0.0) + loading; };

    // L D L^H in place; the extra row does the forward substitution.
    for (int k = 0; k < taps; k++) {
        const cf64* column = matrix + k * pitch;
        const double scale = -1 / pivot(k);
        for (int j = k + 1 + team.rank / team.width; j < taps; j += team.size / team.width) {
            const cf64 factor = scale * conjugate(column[j]);
            for (int i = j + team.rank % team.width; i <= taps; i += team.width)
                matrix[j * pitch + i] = multiply_add(column[i], factor, matrix[j * pitch + i]);
        }
        team.sync();
    }
    for (int i = taps - 1; i >= 0; i--) {
        const cf64 conjugate_weight = 1 / pivot(i) * matrix[i * pitch + taps];
        if (team.rank == 0)
            weights[i] = conjugate(conjugate_weight);
        for (int k = team.rank; k < i; k += team.size)
            matrix[k * pitch + taps] =
                matrix[k * pitch + taps] - matrix[k * pitch + i] * conjugate_weight;
        team.sync();
    }
}

void run_cpu(const least_squares_job& job);
void run_cuda(queue& on, const least_squares_job& job);

} // namespace gr::gpudsp
