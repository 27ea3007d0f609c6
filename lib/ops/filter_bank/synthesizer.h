#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

std::unique_ptr<op> make_synthesizer(int64_t channels, const std::vector<float>& taps,
                                     int64_t decimation, const std::string& device);

} // namespace gr::gpudsp
