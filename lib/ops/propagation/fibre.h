#pragma once

#include <gnuradio/gpudsp/fibre_link.h>
#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

/// A `frame` of 0 is sized from the dispersion. `periodic` takes each frame as a whole signal.
std::unique_ptr<op> make_fibre(double sample_rate, const fibre_link& link, int64_t frame,
                               bool periodic, const std::string& dtype, const std::string& device);

} // namespace gr::gpudsp
