#pragma once

#include <gnuradio/gpudsp/block.h>

namespace gr::gpudsp {

// The stock filters' arguments and results. With a `vlen`, each lane is filtered by itself.

template <class Sample, class Tap>
class GPUDSP_API fir_filter : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fir_filter>;
    static sptr make(int64_t decimation, const std::vector<Tap>& taps, int64_t vlen = 1,
                     const std::string& device = "");

    void set_taps(const std::vector<Tap>& taps);
    std::vector<Tap> taps();

private:
    std::vector<Tap> d_taps;
};
using fir_filter_ccf = fir_filter<gr_complex, float>;
using fir_filter_ccc = fir_filter<gr_complex, gr_complex>;
using fir_filter_fff = fir_filter<float, float>;

/// Moves `center_freq` to 0 Hz, filters and decimates. The message port "freq" retunes it.
template <class Tap>
class GPUDSP_API freq_xlating_fir_filter : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<freq_xlating_fir_filter>;
    static sptr make(int64_t decimation, const std::vector<Tap>& taps, double center_freq,
                     double sampling_freq, int64_t vlen = 1, const std::string& device = "");

    void set_center_freq(double center_freq);
    double center_freq();
    double sampling_freq() const { return d_sampling_freq; }
    void set_taps(const std::vector<Tap>& taps);
    std::vector<Tap> taps();

private:
    void tune(const std::vector<Tap>& taps, double center_freq);
    void handle_message(const pmt::pmt_t& message);
    void add_tags(uint64_t first, int64_t count) override;

    std::vector<Tap> d_taps;
    double d_center_freq = 0, d_sampling_freq = 1;
    bool d_retuned = false;
};
using freq_xlating_fir_filter_ccf = freq_xlating_fir_filter<float>;
using freq_xlating_fir_filter_ccc = freq_xlating_fir_filter<gr_complex>;

class GPUDSP_API rational_resampler_ccf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<rational_resampler_ccf>;
    /// Empty `taps` are designed from `fractional_bw`, which is 0.4 when left at 0.
    static sptr make(int64_t interpolation, int64_t decimation, const std::vector<float>& taps = {},
                     float fractional_bw = 0, int64_t vlen = 1, const std::string& device = "");

    void set_taps(const std::vector<float>& taps);
    std::vector<float> taps();
    int64_t interpolation() const { return d_interpolation; }
    int64_t decimation() const { return d_decimation; }

private:
    std::vector<float> d_taps;
    int64_t d_interpolation = 1, d_decimation = 1;
};

} // namespace gr::gpudsp
