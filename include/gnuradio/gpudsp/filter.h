// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

template <class Sample, class Tap>
class fir_filter;

template <class Tap>
class freq_xlating_fir_filter;

/// A decimating FIR filter, computed directly or by FFT, whichever is faster. Each of `vlen` lanes
/// is filtered by itself.
template <>
class GPUDSP_API fir_filter<gr_complex, gr_complex> : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fir_filter<gr_complex, gr_complex>>;
    static sptr make(
        int64_t decimation, const std::vector<gr_complex>& taps, int64_t vlen = 1,
        const std::string& device = "");
    void set_taps(const std::vector<gr_complex>& taps);
    std::vector<gr_complex> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<gr_complex>>& taps);
    /// The input items that one output depends on.
    int64_t history();
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);
};
using fir_filter_ccc = fir_filter<gr_complex, gr_complex>;

/// A decimating FIR filter, computed directly or by FFT, whichever is faster. Each of `vlen` lanes
/// is filtered by itself.
template <>
class GPUDSP_API fir_filter<gr_complex, float> : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fir_filter<gr_complex, float>>;
    static sptr make(
        int64_t decimation, const std::vector<float>& taps, int64_t vlen = 1,
        const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    std::vector<float> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<float>>& taps);
    /// The input items that one output depends on.
    int64_t history();
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);
};
using fir_filter_ccf = fir_filter<gr_complex, float>;

/// A decimating FIR filter, computed directly or by FFT, whichever is faster. Each of `vlen` lanes
/// is filtered by itself.
template <>
class GPUDSP_API fir_filter<float, gr_complex> : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fir_filter<float, gr_complex>>;
    static sptr make(
        int64_t decimation, const std::vector<gr_complex>& taps, int64_t vlen = 1,
        const std::string& device = "");
    void set_taps(const std::vector<gr_complex>& taps);
    std::vector<gr_complex> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<gr_complex>>& taps);
    /// The input items that one output depends on.
    int64_t history();
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);
};
using fir_filter_fcc = fir_filter<float, gr_complex>;

/// A decimating FIR filter, computed directly or by FFT, whichever is faster. Each of `vlen` lanes
/// is filtered by itself.
template <>
class GPUDSP_API fir_filter<float, float> : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fir_filter<float, float>>;
    static sptr make(
        int64_t decimation, const std::vector<float>& taps, int64_t vlen = 1,
        const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    std::vector<float> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<float>>& taps);
    /// The input items that one output depends on.
    int64_t history();
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);
};
using fir_filter_fff = fir_filter<float, float>;

/// The same computation as fir_filter's, with the stock FFT filter's arguments.
class GPUDSP_API fft_filter_ccc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fft_filter_ccc>;
    static sptr make(
        int64_t decimation, const std::vector<gr_complex>& taps, int nthreads = 1, int64_t vlen = 1,
        const std::string& device = "");
    void set_taps(const std::vector<gr_complex>& taps);
    void set_nthreads(int n);
    int nthreads();
    std::vector<gr_complex> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<gr_complex>>& taps);
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);

private:
    int d_nthreads{};
};

/// The same computation as fir_filter's, with the stock FFT filter's arguments.
class GPUDSP_API fft_filter_ccf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fft_filter_ccf>;
    static sptr make(
        int64_t decimation, const std::vector<float>& taps, int nthreads = 1, int64_t vlen = 1,
        const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    void set_nthreads(int n);
    int nthreads();
    std::vector<float> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<float>>& taps);
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);

private:
    int d_nthreads{};
};

/// The same computation as fir_filter's, with the stock FFT filter's arguments.
class GPUDSP_API fft_filter_fff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fft_filter_fff>;
    static sptr make(
        int64_t decimation, const std::vector<float>& taps, int nthreads = 1, int64_t vlen = 1,
        const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    void set_nthreads(int n);
    int nthreads();
    std::vector<float> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<float>>& taps);
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);

private:
    int d_nthreads{};
};

/// An interpolating FIR filter.
class GPUDSP_API interp_fir_filter_ccc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<interp_fir_filter_ccc>;
    static sptr make(
        int64_t interpolation, const std::vector<gr_complex>& taps, int64_t vlen = 1,
        const std::string& device = "");
    void set_taps(const std::vector<gr_complex>& taps);
    std::vector<gr_complex> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<gr_complex>>& taps);
    /// The input items that one output depends on.
    int64_t history();
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

/// An interpolating FIR filter.
class GPUDSP_API interp_fir_filter_ccf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<interp_fir_filter_ccf>;
    static sptr make(
        int64_t interpolation, const std::vector<float>& taps, int64_t vlen = 1,
        const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    std::vector<float> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<float>>& taps);
    /// The input items that one output depends on.
    int64_t history();
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

/// An interpolating FIR filter.
class GPUDSP_API interp_fir_filter_fcc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<interp_fir_filter_fcc>;
    static sptr make(
        int64_t interpolation, const std::vector<gr_complex>& taps, int64_t vlen = 1,
        const std::string& device = "");
    void set_taps(const std::vector<gr_complex>& taps);
    std::vector<gr_complex> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<gr_complex>>& taps);
    /// The input items that one output depends on.
    int64_t history();
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

/// An interpolating FIR filter.
class GPUDSP_API interp_fir_filter_fff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<interp_fir_filter_fff>;
    static sptr make(
        int64_t interpolation, const std::vector<float>& taps, int64_t vlen = 1,
        const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    std::vector<float> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<float>>& taps);
    /// The input items that one output depends on.
    int64_t history();
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

/// Moves `center_freq` to 0 Hz, filters and decimates.
template <>
class GPUDSP_API freq_xlating_fir_filter<gr_complex> : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<freq_xlating_fir_filter<gr_complex>>;
    static sptr make(
        int64_t decimation, const std::vector<gr_complex>& taps, double center_freq,
        double sampling_freq, int64_t vlen = 1, const std::string& device = "");
    void set_taps(const std::vector<gr_complex>& taps);
    void set_center_freq(double center_freq);
    double center_freq();
    double sampling_freq() const;
    std::vector<gr_complex> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<gr_complex>>& taps);
    /// The input items that one output depends on.
    int64_t history();
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);

private:
    double d_center_freq{};
    double d_sampling_freq{};
};
using freq_xlating_fir_filter_ccc = freq_xlating_fir_filter<gr_complex>;

/// Moves `center_freq` to 0 Hz, filters and decimates.
template <>
class GPUDSP_API freq_xlating_fir_filter<float> : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<freq_xlating_fir_filter<float>>;
    static sptr make(
        int64_t decimation, const std::vector<float>& taps, double center_freq,
        double sampling_freq, int64_t vlen = 1, const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    void set_center_freq(double center_freq);
    double center_freq();
    double sampling_freq() const;
    std::vector<float> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<float>>& taps);
    /// The input items that one output depends on.
    int64_t history();
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);

private:
    double d_center_freq{};
    double d_sampling_freq{};
};
using freq_xlating_fir_filter_ccf = freq_xlating_fir_filter<float>;

/// Moves `center_freq` to 0 Hz, filters and decimates.
class GPUDSP_API freq_xlating_fir_filter_fcc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<freq_xlating_fir_filter_fcc>;
    static sptr make(
        int64_t decimation, const std::vector<gr_complex>& taps, double center_freq,
        double sampling_freq, int64_t vlen = 1, const std::string& device = "");
    void set_taps(const std::vector<gr_complex>& taps);
    void set_center_freq(double center_freq);
    double center_freq();
    double sampling_freq() const;
    std::vector<gr_complex> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<gr_complex>>& taps);
    /// The input items that one output depends on.
    int64_t history();
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);

private:
    double d_center_freq{};
    double d_sampling_freq{};
};

/// Moves `center_freq` to 0 Hz, filters and decimates.
class GPUDSP_API freq_xlating_fir_filter_fcf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<freq_xlating_fir_filter_fcf>;
    static sptr make(
        int64_t decimation, const std::vector<float>& taps, double center_freq,
        double sampling_freq, int64_t vlen = 1, const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    void set_center_freq(double center_freq);
    double center_freq();
    double sampling_freq() const;
    std::vector<float> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<float>>& taps);
    /// The input items that one output depends on.
    int64_t history();
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);

private:
    double d_center_freq{};
    double d_sampling_freq{};
};

/// Changes the rate by interpolation / decimation. Empty `taps` are designed from `fractional_bw`,
/// where 0 or less means 0.4.
class GPUDSP_API rational_resampler_ccc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<rational_resampler_ccc>;
    static sptr make(
        int64_t interpolation, int64_t decimation, const std::vector<gr_complex>& taps = {},
        float fractional_bw = 0.0, int64_t vlen = 1, const std::string& device = "");
    void set_taps(const std::vector<gr_complex>& taps);
    std::vector<gr_complex> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<gr_complex>>& taps);
    int64_t interpolation() const;
    int64_t decimation() const;
};

/// Changes the rate by interpolation / decimation. Empty `taps` are designed from `fractional_bw`,
/// where 0 or less means 0.4.
class GPUDSP_API rational_resampler_ccf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<rational_resampler_ccf>;
    static sptr make(
        int64_t interpolation, int64_t decimation, const std::vector<float>& taps = {},
        float fractional_bw = 0.0, int64_t vlen = 1, const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    std::vector<float> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<float>>& taps);
    int64_t interpolation() const;
    int64_t decimation() const;
};

/// Changes the rate by interpolation / decimation. Empty `taps` are designed from `fractional_bw`,
/// where 0 or less means 0.4.
class GPUDSP_API rational_resampler_fcc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<rational_resampler_fcc>;
    static sptr make(
        int64_t interpolation, int64_t decimation, const std::vector<gr_complex>& taps = {},
        float fractional_bw = 0.0, int64_t vlen = 1, const std::string& device = "");
    void set_taps(const std::vector<gr_complex>& taps);
    std::vector<gr_complex> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<gr_complex>>& taps);
    int64_t interpolation() const;
    int64_t decimation() const;
};

/// Changes the rate by interpolation / decimation. Empty `taps` are designed from `fractional_bw`,
/// where 0 or less means 0.4.
class GPUDSP_API rational_resampler_fff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<rational_resampler_fff>;
    static sptr make(
        int64_t interpolation, int64_t decimation, const std::vector<float>& taps = {},
        float fractional_bw = 0.0, int64_t vlen = 1, const std::string& device = "");
    void set_taps(const std::vector<float>& taps);
    std::vector<float> taps();
    /// A row of taps for each lane. In Python, the constructor and set_taps() take that too. taps()
    /// then has one row after another.
    void set_lane_taps(const std::vector<std::vector<float>>& taps);
    int64_t interpolation() const;
    int64_t decimation() const;
};

/// The analytic signal: the input, delayed by half of `ntaps`, plus j times its Hilbert transform.
class GPUDSP_API hilbert_fc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<hilbert_fc>;
    static sptr make(
        int64_t ntaps, int window = 0, double param = 6.76, int64_t vlen = 1,
        const std::string& device = "");
    /// The input items that one output depends on.
    int64_t history();
};

/// A delay, less two moving averages of length `D` in a row, or with `long_form` four.
class GPUDSP_API dc_blocker_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<dc_blocker_cc>;
    static sptr make(
        int64_t D, bool long_form = true, int64_t vlen = 1, const std::string& device = "");
    int64_t group_delay();
};

/// A delay, less two moving averages of length `D` in a row, or with `long_form` four.
class GPUDSP_API dc_blocker_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<dc_blocker_ff>;
    static sptr make(
        int64_t D, bool long_form = true, int64_t vlen = 1, const std::string& device = "");
    int64_t group_delay();
};

/// Gives `rate` outputs for each input. `taps` are designed for `filter_size` times the input's
/// rate.
class GPUDSP_API pfb_arb_resampler_ccf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pfb_arb_resampler_ccf>;
    static sptr make(
        float rate, const std::vector<float>& taps, int64_t filter_size = 32, int64_t vlen = 1,
        const std::string& device = "");
    void set_rate(float rate);
    void set_taps(const std::vector<float>& taps);
    std::vector<std::vector<float>> taps();
    void print_taps();
    int64_t taps_per_filter();
    /// The input items that one output depends on.
    int64_t history();
    int64_t interpolation_rate();
    int64_t decimation_rate();
    float fractional_rate();
    int64_t group_delay();
    float phase();
    void set_phase(float ph);
    float phase_offset(float freq, float fs);
};

/// Gives `rate` outputs for each input. `taps` are designed for `filter_size` times the input's
/// rate.
class GPUDSP_API pfb_arb_resampler_fff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pfb_arb_resampler_fff>;
    static sptr make(
        float rate, const std::vector<float>& taps, int64_t filter_size = 32, int64_t vlen = 1,
        const std::string& device = "");
    void set_rate(float rate);
    void set_taps(const std::vector<float>& taps);
    std::vector<std::vector<float>> taps();
    void print_taps();
    int64_t taps_per_filter();
    /// The input items that one output depends on.
    int64_t history();
    int64_t interpolation_rate();
    int64_t decimation_rate();
    float fractional_rate();
    int64_t group_delay();
    float phase();
    void set_phase(float ph);
    float phase_offset(float freq, float fs);
};

/// Gives `rate` outputs for each input. `taps` are designed for `filter_size` times the input's
/// rate.
class GPUDSP_API pfb_arb_resampler_ccc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pfb_arb_resampler_ccc>;
    static sptr make(
        float rate, const std::vector<gr_complex>& taps, int64_t filter_size = 32, int64_t vlen = 1,
        const std::string& device = "");
    void set_rate(float rate);
    void set_taps(const std::vector<gr_complex>& taps);
    std::vector<std::vector<gr_complex>> taps();
    void print_taps();
    int64_t taps_per_filter();
    /// The input items that one output depends on.
    int64_t history();
    int64_t interpolation_rate();
    int64_t decimation_rate();
    float fractional_rate();
    int64_t group_delay();
    float phase();
    void set_phase(float ph);
    float phase_offset(float freq, float fs);
};

/// Gives an output for every `resamp_ratio` inputs, from `phase_shift` of a sample on.
class GPUDSP_API mmse_resampler_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<mmse_resampler_cc>;
    static sptr make(
        float phase_shift, float resamp_ratio, int64_t vlen = 1, const std::string& device = "");
    void set_resamp_ratio(float resamp_ratio);
    float resamp_ratio();
    float mu();
    void set_mu(float mu);

private:
    float d_resamp_ratio{};
};

/// Gives an output for every `resamp_ratio` inputs, from `phase_shift` of a sample on.
class GPUDSP_API mmse_resampler_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<mmse_resampler_ff>;
    static sptr make(
        float phase_shift, float resamp_ratio, int64_t vlen = 1, const std::string& device = "");
    void set_resamp_ratio(float resamp_ratio);
    float resamp_ratio();
    float mu();
    void set_mu(float mu);

private:
    float d_resamp_ratio{};
};

} // namespace gr::gpudsp
