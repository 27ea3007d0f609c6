#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

struct spectrometer_settings {
    int64_t fft_size, average;
    std::vector<float> window; ///< empty for the default
    int64_t taps, overlap;
    std::string dtype, mode;
    bool db;
};

class spectrometer_op : public op {
public:
    using op::op;
    static std::unique_ptr<spectrometer_op> make(const spectrometer_settings& settings,
                                                 const std::string& device);
    /// An unfinished average is dropped.
    virtual void set_average(int64_t average) = 0;
    /// With `normalize`, the weights are scaled as the mode asks. None means the default.
    virtual void set_window(std::vector<float> window, bool normalize) = 0;
};

} // namespace gr::gpudsp
