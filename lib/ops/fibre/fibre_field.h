#pragma once

// What the choice of steps needs to know of one frame.

#include "core/support.h"

namespace gr::gpudsp {

/// Over one slice of a frame's samples, and one of its spectrum, with all polarisations.
struct slice_sums {
    float power, cubed_power, peak_power;
    float spectral, spectral_squared;
    float spectral_lagged; ///< each bin's power times that of a bin nearby
};

/// The spectrum's slices run from the lowest frequency up. The last slice may be short.
struct slicing {
    explicit slicing(int64_t frame)
        : size(frame), width(divide_up(frame, std::clamp<int64_t>(frame / 128, 64, 256))),
          slices(divide_up(frame, width))
    {
    }
    /// In cycles a sample, at a place counted in slices.
    double frequency(double place) const
    {
        const int64_t negative_bins = size / 2;
        return (place * double(width) - 0.5 - double(negative_bins)) / double(size);
    }

    int64_t size, width, slices;
};

struct field_statistics {
    field_statistics(const slice_sums* sums, const slicing& how);

    /// Whether steps that suit this field suit `other` too.
    bool covers(const field_statistics& other) const;
    /// In the outer tenth of the band, and that part's share of the band.
    std::pair<double, double> edge_power_and_share() const;

    slicing cut;
    std::vector<float> spectrum; ///< the power in each slice
    double power = 0, peak_power = 0;
    double local_power = 0;       ///< the mean where the field is on, as in a burst
    double rms_intensity = 0;     ///< weighted by the power
    double centre = 0, width = 0; ///< the spectrum's mean and deviation, in cycles a sample
    /// Its spectrum is speckled, as that of data is, and not smooth or a set of lines.
    bool is_noise_like = false;
};

} // namespace gr::gpudsp
