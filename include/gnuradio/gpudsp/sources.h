// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// White noise. `type` is one of gnuradio.analog's, such as GR_GAUSSIAN. A `seed` of 0 gives
/// another stream each time, and any other gives stock's samples.
class GPUDSP_API noise_source_c : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<noise_source_c>;
    static sptr make(int type, float ampl, int64_t seed = 0, const std::string& device = "");
    void set_type(int type);
    int type();
    void set_amplitude(float ampl);
    /// Of each part of a complex sample, as in stock.
    float amplitude();
    /// Begins anew with stock's samples for this seed, even if it is 0.
    void reseed(int64_t seed);

private:
    int d_type{};
};

/// White noise. `type` is one of gnuradio.analog's, such as GR_GAUSSIAN. A `seed` of 0 gives
/// another stream each time, and any other gives stock's samples.
class GPUDSP_API noise_source_f : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<noise_source_f>;
    static sptr make(int type, float ampl, int64_t seed = 0, const std::string& device = "");
    void set_type(int type);
    int type();
    void set_amplitude(float ampl);
    /// Of each part of a complex sample, as in stock.
    float amplitude();
    /// Begins anew with stock's samples for this seed, even if it is 0.
    void reseed(int64_t seed);

private:
    int d_type{};
};

/// White noise that is picked at random from a pool of `samples` values. Each setter draws a new
/// pool. Every `seed` gives stock's samples.
class GPUDSP_API fastnoise_source_c : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fastnoise_source_c>;
    static sptr make(
        int type, float ampl, uint64_t seed = 0, int64_t samples = 16384,
        const std::string& device = "");
    void set_type(int type);
    int type();
    void set_amplitude(float amplitude);
    /// Of each part of a complex sample, as in stock.
    float amplitude();
    /// The pool.
    std::vector<gr_complex> samples();
    /// Takes the stream's next one.
    gr_complex sample();
    gr_complex sample_unbiased();

private:
    int d_type{};
};

/// White noise that is picked at random from a pool of `samples` values. Each setter draws a new
/// pool. Every `seed` gives stock's samples.
class GPUDSP_API fastnoise_source_f : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fastnoise_source_f>;
    static sptr make(
        int type, float ampl, uint64_t seed = 0, int64_t samples = 16384,
        const std::string& device = "");
    void set_type(int type);
    int type();
    void set_amplitude(float amplitude);
    /// Of each part of a complex sample, as in stock.
    float amplitude();
    /// The pool.
    std::vector<float> samples();
    /// Takes the stream's next one.
    float sample();
    float sample_unbiased();

private:
    int d_type{};
};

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

} // namespace gr::gpudsp
