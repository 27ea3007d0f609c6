#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

std::unique_ptr<op> make_canceller(int64_t taps, int64_t interval, int64_t lead,
                                   const std::string& device);

} // namespace gr::gpudsp
