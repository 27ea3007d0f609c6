#pragma once

namespace gr::gpudsp {

/// In rows and bins of the spectrogram.
struct burst_box {
    double begin, end, centre, width;
    double power;   ///< in a row, over all bins
    double noise;   ///< in a cell
    bool is_pulsed; ///< it holds pauses
    double energy;  ///< over all rows

    /// Within the width.
    double snr() const { return power / (noise * width); }
};

} // namespace gr::gpudsp
