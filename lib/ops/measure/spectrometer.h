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

std::unique_ptr<op> make_spectrometer(const spectrometer_settings& settings,
                                      const std::string& device);

} // namespace gr::gpudsp
