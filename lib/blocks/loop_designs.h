#pragma once

#include "ops/loops/filter_arms.h"

namespace gr::gpudsp {

/// GNU Radio's interpolator and differentiator of 8 taps.
filter_arms mmse_arms();

/// Those of one of gnuradio.digital's IR_ values.
filter_arms symbol_sync_arms(const std::string& block, int type, int64_t arms,
                             const std::vector<float>& taps);

/// Whether the GNU Radio that is loaded is 3.10.`release` or later.
bool gnuradio_is_at_least(int release);

} // namespace gr::gpudsp
