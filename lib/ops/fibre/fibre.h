#pragma once

#include <gnuradio/gpudsp/fibre_link.h>
#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

class fibre_op : public op {
public:
    /// A `frame` of 0 is sized from the dispersion. `periodic` takes each frame as a whole signal.
    static std::unique_ptr<fibre_op> make(double sample_rate, const fibre_link& link, int64_t frame,
                                          bool periodic, const std::string& dtype,
                                          const std::string& device);

    using op::op;
    /// Through the whole link, as now chosen.
    virtual int64_t steps() const = 0;
    /// Those since the last call, a line each. Until the first call, they are printed instead.
    virtual std::string take_warnings() = 0;
};

} // namespace gr::gpudsp
