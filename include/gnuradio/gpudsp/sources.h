// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// A constant, a sinusoid, or a square, triangle or sawtooth wave. `waveform` is one of
/// gnuradio.analog's, such as GR_COS_WAVE.
class GPUDSP_API sig_source_c : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<sig_source_c>;
    static sptr make(
        double sampling_freq, int waveform, double wave_freq, double ampl, gr_complex offset = 0,
        float phase = 0, const std::string& device = "");
    void set_sampling_freq(double sampling_freq);
    double sampling_freq();
    void set_waveform(int waveform);
    int waveform();
    void set_frequency(double frequency);
    double frequency();
    void set_amplitude(double amplitude);
    double amplitude();
    void set_offset(gr_complex offset);
    gr_complex offset();
    void set_phase(float phase);
    /// Of the next sample.
    float phase();

private:
    double d_sampling_freq{};
    int d_waveform{};
    double d_wave_freq{};
    double d_ampl{};
    gr_complex d_offset{};
};

/// A constant, a sinusoid, or a square, triangle or sawtooth wave. `waveform` is one of
/// gnuradio.analog's, such as GR_COS_WAVE.
class GPUDSP_API sig_source_f : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<sig_source_f>;
    static sptr make(
        double sampling_freq, int waveform, double wave_freq, double ampl, float offset = 0,
        float phase = 0, const std::string& device = "");
    void set_sampling_freq(double sampling_freq);
    double sampling_freq();
    void set_waveform(int waveform);
    int waveform();
    void set_frequency(double frequency);
    double frequency();
    void set_amplitude(double amplitude);
    double amplitude();
    void set_offset(float offset);
    float offset();
    void set_phase(float phase);
    /// Of the next sample.
    float phase();

private:
    double d_sampling_freq{};
    int d_waveform{};
    double d_wave_freq{};
    double d_ampl{};
    float d_offset{};
};

/// White noise. `type` is one of gnuradio.analog's, such as GR_GAUSSIAN. A `seed` of 0 gives
/// another stream each time.
class GPUDSP_API noise_source_c : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<noise_source_c>;
    static sptr make(int type, float ampl, int64_t seed = 0, const std::string& device = "");
    void set_type(int type);
    int type();
    void set_amplitude(float ampl);
    float amplitude();

private:
    int d_type{};
    float d_ampl{};
};

/// White noise. `type` is one of gnuradio.analog's, such as GR_GAUSSIAN. A `seed` of 0 gives
/// another stream each time.
class GPUDSP_API noise_source_f : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<noise_source_f>;
    static sptr make(int type, float ampl, int64_t seed = 0, const std::string& device = "");
    void set_type(int type);
    int type();
    void set_amplitude(float ampl);
    float amplitude();

private:
    int d_type{};
    float d_ampl{};
};

} // namespace gr::gpudsp
