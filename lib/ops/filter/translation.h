#pragma once

#include "core/maths.h"

namespace gr::gpudsp {

/// The phase of a translating filter's outputs. Moving the filter up, instead of the signal down,
/// leaves only the decimated outputs to turn.
struct translation {
    double center_freq = 0;
    fixed_phase phase = 0, first_phase = 0;
    fixed_phase tap_step = 0, output_step = 0;

    void tune(double frequency, double sampling_freq, size_t taps, int64_t decimation)
    {
        const long double cycles = static_cast<long double>(frequency) / sampling_freq;
        // The jump keeps the output's phase continuous, as the stock block's does.
        const double middle = double(taps - 1) / 2;
        phase += fixed_phase_of(-(frequency - center_freq) / sampling_freq * middle);
        first_phase = fixed_phase_of(-frequency / sampling_freq * middle);
        tap_step = fixed_phase_of(cycles);
        output_step = fixed_phase_of(-cycles * decimation);
        center_freq = frequency;
    }
    GPUDSP_HD fixed_phase phase_after(int64_t outputs) const
    {
        return phase + uint64_t(outputs) * output_step;
    }
};

} // namespace gr::gpudsp
