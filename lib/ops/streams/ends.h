#pragma once

// Ops that move samples without changing them.

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

std::unique_ptr<op> make_null_sink(int64_t itemsize, const std::string& device);
std::unique_ptr<op> make_vector_source(const void* data, int64_t samples, bool repeat, int64_t vlen,
                                       const std::string& dtype, const std::string& device);

} // namespace gr::gpudsp
