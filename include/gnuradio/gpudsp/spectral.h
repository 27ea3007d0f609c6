#pragma once

#include <gnuradio/gpudsp/block.h>

namespace gr::gpudsp {

/// Averaged power spectra of a stream, in which a full-scale tone reads 1.
class GPUDSP_API spectrometer : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<spectrometer>;
    /// An empty `window` means Hann, or a windowed sinc when `taps` is above 1.
    static sptr make(int64_t fft_size, int64_t average, const std::vector<float>& window = {},
                     int64_t taps = 1, int64_t overlap = 0, const std::string& dtype = "cf32",
                     const std::string& mode = "mean", bool db = false,
                     const std::string& device = "");
};

/// A polyphase filter bank. Channel k lies at k / channels cycles a sample.
class GPUDSP_API channelizer : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<channelizer>;
    /// Empty `taps` mean the default filter, a `decimation` of 0 means `channels`, and an empty
    /// `select` keeps every channel.
    static sptr make(int64_t channels, const std::vector<float>& taps = {}, int64_t decimation = 0,
                     const std::vector<int64_t>& select = {}, bool ports = false,
                     const std::string& device = "");

    void set_taps(const std::vector<float>& taps);
    std::vector<float> taps();
};

/// The channel nearest to `frequency`, for a band of `sample_rate` around `center`.
GPUDSP_API int64_t channel_of(double frequency, int64_t channels, double sample_rate,
                              double center = 0);

/// Joins a channelizer's channels into one stream again.
class GPUDSP_API synthesizer : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<synthesizer>;
    static sptr make(int64_t channels, const std::vector<float>& taps = {}, int64_t decimation = 0,
                     const std::string& device = "");

    /// The samples by which a channelizer and this block together delay a stream.
    int64_t delay() const { return op().shape().delay; }
};

/// The mean of x_i conj(x_j) for i <= j, in row order, with a row of `channels` for each pair.
class GPUDSP_API correlator : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<correlator>;
    static sptr make(int64_t inputs, int64_t channels, int64_t average,
                     const std::string& device = "");
};

} // namespace gr::gpudsp
