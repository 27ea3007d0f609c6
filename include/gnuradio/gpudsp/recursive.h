// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// The sum of every `decim` items.
class GPUDSP_API integrate_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<integrate_cc>;
    static sptr make(int64_t decim, int64_t vlen = 1, const std::string& device = "");
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);
};

/// The sum of every `decim` items.
class GPUDSP_API integrate_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<integrate_ff>;
    static sptr make(int64_t decim, int64_t vlen = 1, const std::string& device = "");
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);
};

/// The sum of the last `length` items, times `scale`.
class GPUDSP_API moving_average_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<moving_average_cc>;
    static sptr make(
        int64_t length, gr_complex scale, int64_t max_iter = 4096, int64_t vlen = 1,
        const std::string& device = "");
    void set_length(int64_t length);
    int64_t length();
    void set_scale(gr_complex scale);
    gr_complex scale();
    void set_length_and_scale(int64_t length, gr_complex scale);
    /// The input items that one output depends on.
    int64_t history();

private:
    int64_t d_length{};
    gr_complex d_scale{};
};

/// The sum of the last `length` items, times `scale`.
class GPUDSP_API moving_average_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<moving_average_ff>;
    static sptr make(
        int64_t length, float scale, int64_t max_iter = 4096, int64_t vlen = 1,
        const std::string& device = "");
    void set_length(int64_t length);
    int64_t length();
    void set_scale(float scale);
    float scale();
    void set_length_and_scale(int64_t length, float scale);
    /// The input items that one output depends on.
    int64_t history();

private:
    int64_t d_length{};
    float d_scale{};
};

/// The root of the power, smoothed by one pole.
class GPUDSP_API rms_cf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<rms_cf>;
    static sptr make(double alpha = 0.0001, int64_t vlen = 1, const std::string& device = "");
    void set_alpha(double alpha);
};

/// The root of the power, smoothed by one pole.
class GPUDSP_API rms_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<rms_ff>;
    static sptr make(double alpha = 0.0001, int64_t vlen = 1, const std::string& device = "");
    void set_alpha(double alpha);
};

/// y[n] = alpha x[n] + (1 - alpha) y[n - 1]
class GPUDSP_API single_pole_iir_filter_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<single_pole_iir_filter_cc>;
    static sptr make(double alpha, int64_t vlen = 1, const std::string& device = "");
    void set_taps(double alpha);
};

/// y[n] = alpha x[n] + (1 - alpha) y[n - 1]
class GPUDSP_API single_pole_iir_filter_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<single_pole_iir_filter_ff>;
    static sptr make(double alpha, int64_t vlen = 1, const std::string& device = "");
    void set_taps(double alpha);
};

/// An IIR filter. The first of `fbtaps` is not used. With `oldstyle` the others are added, and
/// without it subtracted, as in SciPy. Its order may be up to 256.
class GPUDSP_API iir_filter_ffd : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<iir_filter_ffd>;
    static sptr make(
        const std::vector<double>& fftaps, const std::vector<double>& fbtaps, bool oldstyle = true,
        int64_t vlen = 1, const std::string& device = "");
    /// Also clears the state.
    void set_taps(const std::vector<double>& fftaps, const std::vector<double>& fbtaps);
};

/// An IIR filter. The first of `fbtaps` is not used. With `oldstyle` the others are added, and
/// without it subtracted, as in SciPy. Its order may be up to 256.
class GPUDSP_API iir_filter_ccf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<iir_filter_ccf>;
    static sptr make(
        const std::vector<float>& fftaps, const std::vector<float>& fbtaps, bool oldstyle = true,
        int64_t vlen = 1, const std::string& device = "");
    /// Also clears the state.
    void set_taps(const std::vector<float>& fftaps, const std::vector<float>& fbtaps);
};

/// An IIR filter. The first of `fbtaps` is not used. With `oldstyle` the others are added, and
/// without it subtracted, as in SciPy. Its order may be up to 256.
class GPUDSP_API iir_filter_ccd : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<iir_filter_ccd>;
    static sptr make(
        const std::vector<double>& fftaps, const std::vector<double>& fbtaps, bool oldstyle = true,
        int64_t vlen = 1, const std::string& device = "");
    /// Also clears the state.
    void set_taps(const std::vector<double>& fftaps, const std::vector<double>& fbtaps);
};

/// An IIR filter. The first of `fbtaps` is not used. With `oldstyle` the others are added, and
/// without it subtracted, as in SciPy. Its order may be up to 256.
class GPUDSP_API iir_filter_ccc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<iir_filter_ccc>;
    static sptr make(
        const std::vector<gr_complex>& fftaps, const std::vector<gr_complex>& fbtaps,
        bool oldstyle = true, int64_t vlen = 1, const std::string& device = "");
    /// Also clears the state.
    void set_taps(const std::vector<gr_complex>& fftaps, const std::vector<gr_complex>& fbtaps);
};

/// An IIR filter. The first of `fbtaps` is not used. With `oldstyle` the others are added, and
/// without it subtracted, as in SciPy. Its order may be up to 256.
class GPUDSP_API iir_filter_ccz : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<iir_filter_ccz>;
    static sptr make(
        const std::vector<gr_complexd>& fftaps, const std::vector<gr_complexd>& fbtaps,
        bool oldstyle = true, int64_t vlen = 1, const std::string& device = "");
    /// Also clears the state.
    void set_taps(const std::vector<gr_complexd>& fftaps, const std::vector<gr_complexd>& fbtaps);
};

/// Steers the gain, at `rate`, so that the output's magnitude becomes `reference`. A `max_gain` of
/// 0 means no limit.
class GPUDSP_API agc_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<agc_cc>;
    static sptr make(
        float rate = 0.0001, float reference = 1.0, float gain = 1.0, float max_gain = 0.0,
        int64_t vlen = 1, const std::string& device = "");
    void set_rate(float rate);
    float rate();
    void set_reference(float reference);
    float reference();
    void set_gain(float gain);
    void set_max_gain(float max_gain);
    float max_gain();
    /// The present one, of the first lane.
    float gain();

private:
    float d_rate{};
    float d_reference{};
    float d_max_gain{};
};

/// Steers the gain, at `rate`, so that the output's magnitude becomes `reference`. A `max_gain` of
/// 0 means no limit.
class GPUDSP_API agc_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<agc_ff>;
    static sptr make(
        float rate = 0.0001, float reference = 1.0, float gain = 1.0, float max_gain = 0.0,
        int64_t vlen = 1, const std::string& device = "");
    void set_rate(float rate);
    float rate();
    void set_reference(float reference);
    float reference();
    void set_gain(float gain);
    void set_max_gain(float max_gain);
    float max_gain();
    /// The present one, of the first lane.
    float gain();

private:
    float d_rate{};
    float d_reference{};
    float d_max_gain{};
};

/// Gives zeros while the power, smoothed by `alpha`, is under `db`, or with `gate` drops those
/// samples. It opens and closes over `ramp` samples, and tags both.
class GPUDSP_API pwr_squelch_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pwr_squelch_cc>;
    static sptr make(
        double db, double alpha = 0.0001, int64_t ramp = 0, bool gate = false, int64_t vlen = 1,
        const std::string& device = "");
    void set_threshold(double db);
    double threshold();
    void set_alpha(double alpha);
    void set_ramp(int64_t ramp);
    int64_t ramp();
    void set_gate(bool gate);
    bool gate();
    bool unmuted();
    /// A slider's ends and step, in dB.
    std::vector<float> squelch_range();

private:
    double d_db{};
    int64_t d_ramp{};
    bool d_gate{};
};

/// Gives zeros while the power, smoothed by `alpha`, is under `db`, or with `gate` drops those
/// samples. It opens and closes over `ramp` samples, and tags both.
class GPUDSP_API pwr_squelch_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pwr_squelch_ff>;
    static sptr make(
        double db, double alpha = 0.0001, int64_t ramp = 0, bool gate = false, int64_t vlen = 1,
        const std::string& device = "");
    void set_threshold(double db);
    double threshold();
    void set_alpha(double alpha);
    void set_ramp(int64_t ramp);
    int64_t ramp();
    void set_gate(bool gate);
    bool gate();
    bool unmuted();
    /// A slider's ends and step, in dB.
    std::vector<float> squelch_range();

private:
    double d_db{};
    int64_t d_ramp{};
    bool d_gate{};
};

/// Gives zeros while the power, smoothed by `alpha`, is under `threshold_db`.
class GPUDSP_API simple_squelch_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<simple_squelch_cc>;
    static sptr make(
        double threshold_db, double alpha, int64_t vlen = 1, const std::string& device = "");
    void set_threshold(double decibels);
    double threshold();
    void set_alpha(double alpha);
    bool unmuted();
    /// A slider's ends and step, in dB.
    std::vector<float> squelch_range();

private:
    double d_threshold_db{};
};

/// A phasor that each sample turns on by `sensitivity` times its value, in radians.
class GPUDSP_API frequency_modulator_fc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<frequency_modulator_fc>;
    static sptr make(float sensitivity, int64_t vlen = 1, const std::string& device = "");
    void set_sensitivity(float sens);
    float sensitivity();

private:
    float d_sensitivity{};
};

} // namespace gr::gpudsp
