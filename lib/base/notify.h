#pragma once

#include <gnuradio/gpudsp/api.h>

#include <string>

namespace gr::gpudsp {

/// Tells the user something, on standard error.
GPUDSP_API void notify(const std::string& message);

} // namespace gr::gpudsp
