#pragma once

// Parts and times wide bursts, such as radar pulses and ADS-B replies, more finely than by rows.

#include "ops/detect/burst_box.h"

#include <cstdint>
#include <vector>

namespace gr::gpudsp {

/// The stream's whole power around a box, in evenly spaced slots.
struct envelope_stretch {
    double first_row, rows_in_slot;
    std::vector<float> powers;
};

/// Whether the box stands so far over the noise of all `bins` that an envelope shows it.
bool shows_in_envelope(const burst_box& box, int64_t bins);

/// The box's pulses, of which those up to `gap_rows` apart are one. It is the box itself if the
/// envelope does not show them.
std::vector<burst_box> pulses_in(const burst_box& box, const envelope_stretch& envelope,
                                 int64_t bins, double gap_rows);

} // namespace gr::gpudsp
