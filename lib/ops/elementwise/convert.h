#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

struct conversion {
    sample_type from, to;    ///< `from` may be of signed 24-bit integers too
    bool big_endian = false; ///< of the input
    int64_t stride = 1;      ///< samples from one input to the next
};

/// A complex sample cannot become a real one.
void enqueue_conversion(queue& on, const conversion& how, const void* in, void* out,
                        int64_t samples);

std::unique_ptr<op> make_convert(const std::string& source, const std::string& target, int64_t vlen,
                                 const std::string& device);

} // namespace gr::gpudsp
