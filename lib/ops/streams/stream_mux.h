#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

/// Takes `lengths[i]` items from each input i in turn.
std::unique_ptr<op> make_stream_mux(const std::string& name, int64_t itemsize,
                                    const std::vector<int64_t>& lengths, const std::string& device);

} // namespace gr::gpudsp
