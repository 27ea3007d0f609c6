#pragma once

// The ops that begin and end a stream with no work.

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

std::unique_ptr<op> make_null_sink(int64_t itemsize, const std::string& device);
std::unique_ptr<op> make_null_source(int64_t itemsize, const std::string& device);

} // namespace gr::gpudsp
