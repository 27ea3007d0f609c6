#pragma once

namespace gr::gpudsp {

/// Neighbouring cells of one row of a spectrogram, all above their floors.
struct loud_run {
    int row, first_bin;
    short bins, peak_place; ///< the latter counts from `first_bin`
    /// Of the power above the floors. The moments count bins from `first_bin`.
    float power, moment, second_moment, peak;
    float noise;  ///< the sum of the floors
    float before; ///< the power in the bin before `first_bin`
};

/// Power ratios from the bottom of a valley in the spectrum to the peaks on its two sides.
struct deep_valley {
    /// 20 dB. A cell of a flat signal lies so far under its neighbours' peaks 4 times in 10^6.
    static constexpr float to_higher = 100;
    /// 10 dB, which a clipping harmonic stands over the splatter around it.
    static constexpr float to_lower = 10;
};

} // namespace gr::gpudsp
