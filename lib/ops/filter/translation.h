#pragma once

#include "core/stock_follower.h"

namespace gr::gpudsp {

/// The phase of a translating filter's outputs. Moving the filter up, instead of the signal down,
/// leaves only the decimated outputs to turn.
struct translation {
    double center_freq = 0;
    fixed_phase phase = 0, first_phase = 0;
    fixed_phase tap_step = 0, output_step = 0;

    /// With `stock_step`, each angle is rounded as the stock block rounds it.
    void tune(double frequency, double sampling_freq, size_t taps, int64_t decimation,
              rotator_step_function stock_step);
    GPUDSP_HD fixed_phase phase_after(int64_t outputs) const
    {
        return phase + uint64_t(outputs) * output_step;
    }
};

} // namespace gr::gpudsp
