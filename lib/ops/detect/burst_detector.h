#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

/// 0 chooses `fft_size` and `max_duration` by the rate, and `gap` by each burst's width.
struct burst_settings {
    double sample_rate, threshold_db;
    int64_t fft_size;
    double max_duration;
    bool cut;
    double gap;
    bool lower_sideband;
};

class burst_detector_op : public op {
public:
    using op::op;
    static std::unique_ptr<burst_detector_op> make(const burst_settings& settings,
                                                   const std::string& device);
    virtual int64_t fft_size() const = 0;
    virtual void set_threshold(double db) = 0;

    double center_freq = 0;
};

} // namespace gr::gpudsp
