#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

/// Correlates a stream with a preamble, and tags each peak with its phase, time and amplitude.
class correlation_estimator : public op {
public:
    using symbol_list = std::vector<std::complex<float>>;

    using op::op;
    static std::unique_ptr<correlation_estimator> make(const symbol_list& symbols, float sps,
                                                       bool is_dynamic, const std::string& device);

    /// make() reverses and conjugates its symbols. As in stock, these two have the filter's taps.
    virtual void set_taps(const symbol_list& taps) = 0;
    virtual symbol_list taps() const = 0;
    virtual void set_mark_delay(int64_t items) = 0;
    virtual int64_t mark_delay() const = 0;
    virtual void set_threshold(float threshold) = 0;
    /// The power that a peak had to pass, at the end of the last call.
    virtual float least_power() const = 0;
};

} // namespace gr::gpudsp
