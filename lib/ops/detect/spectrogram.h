#pragma once

#include "core/maths.h"

#include <cfloat>

namespace gr::gpudsp {

/// A noise floor moves once in an epoch. The mean of noise over one varies by a quarter.
constexpr int rows_in_epoch = 4;
/// A power up to this is digital silence.
constexpr float silence = 1e-30f;

/// Rows of power, with 0 Hz in the middle.
struct spectrogram {
    const float* power;
    int64_t rows, bins;

    GPUDSP_HD int64_t whole_epochs() const { return rows / rows_in_epoch; }
    GPUDSP_HD int64_t epochs() const { return divide_up(rows, rows_in_epoch); }

    /// Up to this power, a row's cells tell nothing of the noise. A receiver that is stuck at one
    /// value leaves only the FFT's rounding, 140 dB under the power at 0 Hz.
    GPUDSP_HD float silence_in(int64_t row) const
    {
        return silence + 1e-13f * power[row * bins + bins / 2];
    }

    /// A bin's mean over an epoch: 0 if a row is silent, and not finite if a cell is not.
    GPUDSP_HD float mean_in(int64_t epoch, int64_t bin) const
    {
        float sum = 0;
        bool is_silent = false;
        GPUDSP_UNROLL
        for (int i = 0; i < rows_in_epoch; i++) {
            const int64_t row = minimum(epoch * rows_in_epoch + i, rows - 1);
            const float cell = power[row * bins + bin];
            sum += cell;
            is_silent |= cell <= silence_in(row);
        }
        return is_silent && sum <= FLT_MAX ? 0 : sum / rows_in_epoch;
    }
};

/// The noise in a bin: the mean of those epochs' means that lie near the lowest, so a signal may
/// fill all the others. Means of 0 are left out, and if all are 0, so is the result.
GPUDSP_HD float quiet_level(const float* means, int epochs)
{
    // The lowest mean of noise is 0.3 to 0.6 of the true level, and 1 in 10^5 is over 2.5 of it.
    constexpr float first_reach = 4, second_reach = 2.5f;
    const auto mean_up_to = [&](float highest) {
        float sum = 0, count = 0;
        for (int epoch = 0; epoch < epochs; epoch++)
            if (means[epoch] > 0 && means[epoch] <= highest) {
                sum += means[epoch];
                count++;
            }
        return sum / maximum(count, 1.f);
    };
    float lowest = FLT_MAX / first_reach;
    for (int epoch = 0; epoch < epochs; epoch++)
        lowest = means[epoch] > 0 ? minimum(lowest, means[epoch]) : lowest;
    return mean_up_to(second_reach * mean_up_to(first_reach * lowest));
}

} // namespace gr::gpudsp
