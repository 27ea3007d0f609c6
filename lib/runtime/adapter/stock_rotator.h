#pragma once

#include "core/stock_follower.h"

#include <gnuradio/block.h>

namespace gr::gpudsp {

/// Whether a stock block rounds a frequency as GNU Radio's signal source or rotator does.
bool has_an_oscillator(const gr::block& stock);

/// A rotator_step_function. The step depends on the kernel that VOLK chooses for this CPU, so it is
/// measured, to about 1e-10 radians.
fixed_phase measured_rotator_step(float radians);

} // namespace gr::gpudsp
