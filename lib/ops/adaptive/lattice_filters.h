#pragma once

// Between a lattice's coefficients and the FIR filters that they amount to.

#include <complex>
#include <vector>

namespace gr::gpudsp {

/// A stage as the host reports it: f' = f + conj(forward) b, b' = b + backward f.
struct lattice_stage {
    std::complex<double> tap, forward, backward;
    double error_power;
    /// The last b, and the step that least squares took on it. Without a step, the predictors
    /// count as standing still.
    std::complex<double> last_error = 0;
    double last_step = 0;
};

/// By delay.
struct lattice_filters {
    std::vector<std::complex<double>> estimate, prediction_error;
};

/// Of one lane, whose last stage has only a tap.
lattice_filters filters_of(const std::vector<lattice_stage>& stages);

/// The taps with which these stages give the same estimate once they stand still.
std::vector<std::complex<double>> standing_taps(std::vector<lattice_stage> stages);

} // namespace gr::gpudsp
