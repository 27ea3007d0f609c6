#pragma once

#include "ops/split_step/grid_factor.h"

namespace gr::gpudsp {

/// Squared norms of one field, as sums over its spectrum: at the start, and after alternate steps.
struct field_norms {
    double start, latest[2];
};

/// A run of steps is frequency passes with a space pass between each two. The half steps on
/// either side of a step's end fall in one frequency pass.
template <class T>
struct split_pass {
    const cx<T>* in;
    cx<T>* out;
    factor_view<T> factor;
    field_norms* norms;   ///< null when the field is not renormalised
    int64_t fields, size; ///< size counts one component
    int components;
    int slot; ///< of field_norms::latest that the last frequency pass filled, or this one fills
    bool first, last; ///< of its kind in the run
    cx<T> nonlinear;
    T inverse_size;

    /// Undoes the FFTs' gain, and the last step's change of norm.
    GPUDSP_HD T scale(int64_t field) const
    {
        const T latest = norms ? T(norms[field].latest[slot]) : 0;
        return latest == 0 ? inverse_size
                           : std::sqrt(T(norms[field].start) / latest) * inverse_size;
    }

    /// exp(nonlinear * intensity)
    GPUDSP_HD cx<T> self_action(T intensity) const
    {
        const T gain = nonlinear.re == 0 ? 1 : std::exp(nonlinear.re * intensity);
        return nonlinear.im == 0 ? cx<T>{gain, 0}
                                 : gain * phasor(nonlinear.im * T(1 / pi) * intensity);
    }
    GPUDSP_HD bool is_linear() const { return nonlinear.re == 0 && nonlinear.im == 0; }
};

/// Along axis 0: the inverse FFT, the space factors, and the forward FFT. The run's first such
/// pass is only the forward FFT, and its last only the inverse.
template <class T>
void launch_space_pass(queue& on, const split_pass<T>& pass, int64_t length, const cx<T>* roots);

/// Along the last axis: the forward FFT, the kinetic factor, and the inverse. `four_step` is for a
/// 1-D field laid out as a matrix, whose two axes a twiddle factor joins.
template <class T>
void launch_frequency_pass(queue& on, const split_pass<T>& pass, int64_t length, bool four_step,
                           const cx<T>* roots);

} // namespace gr::gpudsp
