#pragma once

// Ops that move samples without changing them.

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

std::unique_ptr<op> make_stream_to_vector(int64_t itemsize, int64_t count,
                                          const std::string& device);
std::unique_ptr<op> make_vector_to_stream(int64_t itemsize, int64_t count,
                                          const std::string& device);
std::unique_ptr<op> make_head(int64_t itemsize, int64_t items, const std::string& device);
std::unique_ptr<op> make_null_sink(int64_t itemsize, const std::string& device);
std::unique_ptr<op> make_vector_source(const void* data, int64_t samples, bool repeat, int64_t vlen,
                                       const std::string& dtype, const std::string& device);

} // namespace gr::gpudsp
