#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

std::unique_ptr<op> make_transpose(int64_t rows, int64_t cols, const std::string& dtype,
                                   bool conjugate, bool swap_iq, const std::string& device);

} // namespace gr::gpudsp
