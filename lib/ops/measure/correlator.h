#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

std::unique_ptr<op> make_correlator(int64_t inputs, int64_t channels, int64_t average,
                                    const std::string& device);

} // namespace gr::gpudsp
