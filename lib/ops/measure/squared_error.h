#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

std::unique_ptr<op> make_squared_error(int64_t window, const std::string& mode, int64_t vlen,
                                       const std::string& dtype, const std::string& device);

} // namespace gr::gpudsp
