#pragma once

// Whether kernels can be compiled at run time. No GPU is needed to tell.

#include <gnuradio/gpudsp/api.h>

#include <string>

namespace gr::gpudsp {

/// Why NVRTC cannot be used; empty if it can.
GPUDSP_API std::string compiler_obstacle();

} // namespace gr::gpudsp
