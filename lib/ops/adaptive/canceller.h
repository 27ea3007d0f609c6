#pragma once

#include <gnuradio/gpudsp/op.h>

#include <complex>

namespace gr::gpudsp {

class canceller_op : public op {
public:
    using op::op;
    static std::unique_ptr<canceller_op> make(int64_t taps, int64_t interval, int64_t lead,
                                              int64_t references, const std::string& device);
    /// The last interval's, by reference and then delay.
    virtual std::vector<std::complex<double>> taps() = 0;
};

} // namespace gr::gpudsp
