#pragma once

#include <gnuradio/gpudsp/op.h>

#include <complex>

namespace gr::gpudsp {

/// Many translating filters on one stream.
class tuner_bank_op : public op {
public:
    using complex_taps = std::vector<std::complex<float>>;

    using op::op;
    static std::unique_ptr<tuner_bank_op> make(int64_t decimation, const complex_taps& taps,
                                               const std::vector<double>& frequencies,
                                               double sample_rate, bool ports,
                                               const std::string& device);

    virtual void set_frequency(int64_t channel, double hz) = 0;
    virtual void set_frequencies(const std::vector<double>& all) = 0;
    virtual std::vector<double> frequencies() const = 0;
    /// For one channel, or for all if it is below 0.
    virtual void set_taps(const complex_taps& taps, int64_t channel) = 0;
};

} // namespace gr::gpudsp
