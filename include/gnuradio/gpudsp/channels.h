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

/// Flat fading by a sum of `N` sinusoids, whose largest Doppler shift is `fDTs` cycles a sample.
/// With `LOS` there is also a line of sight, with `K` times their power. Every `seed` gives stock's
/// fades.
class GPUDSP_API fading_model : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fading_model>;
    static sptr make(
        int64_t N, float fDTs = 0.01, bool LOS = true, float K = 4, int64_t seed = 0,
        const std::string& device = "");
    void set_fDTs(float fDTs);
    float fDTs();
    void set_K(float K);
    float K();
    /// The most that the rays' angles walk in a sample.
    float step();
    void set_step(float step);

private:
    float d_fDTs{};
    float d_K{};
};

/// Paths that each fade as in `fading_model`, with `delays` in samples and the magnitudes `mags`. A
/// filter of `ntaps` interpolates the delays. Only the first path can have a line of sight. Every
/// `seed` gives stock's fades.
class GPUDSP_API selective_fading_model : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<selective_fading_model>;
    static sptr make(
        int64_t N, float fDTs, bool LOS, float K, int seed, const std::vector<float>& delays,
        const std::vector<float>& mags, int64_t ntaps, const std::string& device = "");
    void set_fDTs(float fDTs);
    float fDTs();
    void set_K(float K);
    float K();
    /// The most that the rays' angles walk in a sample.
    float step();
    void set_step(float step);
    /// The input items that one output depends on.
    int64_t history();

private:
    float d_fDTs{};
    float d_K{};
};

} // namespace gr::gpudsp
