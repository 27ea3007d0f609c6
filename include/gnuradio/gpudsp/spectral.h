// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// A polyphase filter bank. Channel k lies at k / channels cycles a sample; channel_of() finds it.
/// `decimation` is `channels` by default, and half that oversamples twice. Without `taps`, the
/// filter reaches 80 dB. `select` keeps some channels, in its order. The output is one vector
/// stream, or with `ports` a stream a channel.
class GPUDSP_API channelizer : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<channelizer>;
    static sptr make(
        int64_t channels, const std::vector<float>& taps = {}, int64_t decimation = {},
        const std::vector<int64_t>& select = {}, bool ports = false,
        const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    std::vector<float> taps();
};

/// Joins a channelizer's channels into one stream.
/// With both blocks' default taps, and `decimation` at most half of `channels`, the pair returns
/// its input, delay() samples late.
class GPUDSP_API synthesizer : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<synthesizer>;
    static sptr make(
        int64_t channels, const std::vector<float>& taps = {}, int64_t decimation = {},
        const std::string& device = "");
    int64_t delay() const;
};

/// Many translating filters on one stream. Each channel equals freq_xlating_fir_filter_ccf at its
/// own frequency, or _ccc if the taps are complex.
/// The output is one vector stream, or with `ports` a stream a channel. A message (channel . hz)
/// retunes one.
class GPUDSP_API tuner_bank : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<tuner_bank>;
    static sptr make(
        int64_t decimation, const std::vector<gr_complex>& taps,
        const std::vector<double>& frequencies, double sample_rate, bool ports = false,
        const std::string& device = "");
    void set_frequency(int64_t channel, double hz);
    /// Retunes the channels whose frequency differs.
    void set_frequencies(const std::vector<double>& frequencies);
    std::vector<double> frequencies();
    /// Of one channel, or by default of all.
    void set_taps(const std::vector<gr_complex>& taps, int64_t channel = -1);
};

/// A polyphase filter bank with a port for each channel. It has an input for each branch, as
/// stream_to_streams gives them, or with `single_input` takes the stream itself.
class GPUDSP_API pfb_channelizer_ccf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pfb_channelizer_ccf>;
    static sptr make(
        int64_t numchans, const std::vector<float>& taps, float oversample_rate,
        bool single_input = false, const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    std::vector<std::vector<float>> taps();
    void print_taps();
    /// The input items that one output depends on.
    int64_t history();
    std::vector<int64_t> channel_map();
    void set_channel_map(const std::vector<int64_t>& map);
};

/// One of `decim` channels of a polyphase filter bank. It has an input for each branch, as
/// stream_to_streams gives them, or with `single_input` takes the stream itself. As in stock,
/// set_channel() acts only with `use_fft_rotator`.
class GPUDSP_API pfb_decimator_ccf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pfb_decimator_ccf>;
    static sptr make(
        int64_t decim, const std::vector<float>& taps, int64_t channel, bool use_fft_rotator = true,
        bool use_fft_filters = true, bool single_input = false, const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    void set_channel(int64_t channel);
    std::vector<std::vector<float>> taps();
    void print_taps();
};

/// The same computation as interp_fir_filter_ccf's.
class GPUDSP_API pfb_interpolator_ccf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pfb_interpolator_ccf>;
    static sptr make(
        int64_t interp, const std::vector<float>& taps, const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    std::vector<std::vector<float>> taps();
    void print_taps();
    /// The input items that one output depends on.
    int64_t history();
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

/// Joins up to `numchans` streams into one of `numchans` times their rate. With `twox` the channels
/// lie half as far apart, and there are twice as many to choose from.
class GPUDSP_API pfb_synthesizer_ccf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pfb_synthesizer_ccf>;
    static sptr make(
        int64_t numchans, const std::vector<float>& taps, bool twox = false,
        const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    std::vector<std::vector<float>> taps();
    void print_taps();
    std::vector<int64_t> channel_map();
    void set_channel_map(const std::vector<int64_t>& map);
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

/// The mean of x_i * conj(x_j) over `average` items, for i <= j in row order.
/// Up to 64 inputs are vectors of `channels`; the output has such a row for each pair.
class GPUDSP_API correlator : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<correlator>;
    static sptr make(
        int64_t inputs, int64_t channels, int64_t average, const std::string& device = "");
};

/// Power spectra of a stream, with DC in the middle; a full-scale tone reads 1, or 0 dB.
/// Each is the "mean" or "max" of `average` transforms, which share `overlap` samples. The window
/// is Hann by default. `taps` above 1 makes it a polyphase filter bank, with a window that many
/// times as long; 4 to 8 give far less leakage. `dtype` is cf32, ci8, cu8, ci16, or rf32, which
/// gives the bins from DC up.
/// The mode "density" is a mean in which noise reads its power for each cycle a sample, with any
/// window. "kurtosis" is the spectral kurtosis: 1 for noise, less for a carrier, and more for
/// pulses. A new `average` drops the unfinished one.
class GPUDSP_API spectrometer : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<spectrometer>;
    static sptr make(
        int64_t fft_size, int64_t average, const std::vector<float>& window = {}, int64_t taps = 1,
        int64_t overlap = 0, const std::string& dtype = "cf32", const std::string& mode = "mean",
        bool db = false, const std::string& device = "");
    void set_average(int64_t average);
    int64_t average();
    /// Without `normalize`, the weights are not scaled.
    void set_window(const std::vector<float>& window, bool normalize = true);

private:
    int64_t d_average{};
};

/// The channel nearest to `frequency`, for a band of `sample_rate` around `center`.
GPUDSP_API int64_t channel_of(double frequency, int64_t channels, double sample_rate,
                              double center = 0);

} // namespace gr::gpudsp
