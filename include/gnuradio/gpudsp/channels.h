// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// Takes an output for every `epsilon` inputs, filters with `taps`, shifts by `frequency_offset`
/// cycles a sample, and adds Gaussian noise whose RMS is `noise_voltage`. Every `noise_seed` gives
/// stock's samples. As in stock, the output is three samples early.
class GPUDSP_API channel_model : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<channel_model>;
    static sptr make(
        double noise_voltage = 0, double frequency_offset = 0, double epsilon = 1,
        const std::vector<gr_complex>& taps = {1}, double noise_seed = 0, bool block_tags = false,
        const std::string& device = "");
    void set_noise_voltage(double noise_voltage);
    void set_frequency_offset(double frequency_offset);
    double frequency_offset();
    void set_timing_offset(double epsilon);
    void set_taps(const std::vector<gr_complex>& taps);
    /// Of each part of a sample, as in stock.
    double noise_voltage();
    double timing_offset();
    std::vector<gr_complex> taps();

private:
    double d_frequency_offset{};
};

} // namespace gr::gpudsp
