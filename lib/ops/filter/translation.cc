#include "ops/filter/translation.h"

namespace gr::gpudsp {

void translation::tune(double frequency, double sampling_freq, size_t taps, int64_t decimation,
                       rotator_step_function stock_step)
{
    const auto rounded = [&](long double value) { return stock_step ? float(value) : value; };
    const auto radians_for = [&](long double hz) { return rounded(2 * pi * hz / sampling_freq); };
    const auto phase_of = [](long double radians) { return fixed_phase_of(radians / (2 * pi)); };
    // The jump keeps the output's phase continuous, as the stock block's does.
    const auto jump_by = [&](double hz) {
        return phase_of(rounded(-radians_for(rounded(hz)) * (taps - 1) / 2));
    };
    const long double step = radians_for(frequency);
    phase += jump_by(frequency - center_freq);
    first_phase = jump_by(frequency);
    tap_step = phase_of(step);
    output_step = stock_step ? stock_step(float(-step * decimation)) : phase_of(-step * decimation);
    center_freq = frequency;
}

} // namespace gr::gpudsp
