// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// Gives 1 from a sample above `hi` on, and 0 from one below `lo` on.
class GPUDSP_API threshold_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<threshold_ff>;
    static sptr make(
        float lo, float hi, float initial_state = 0.0, int64_t vlen = 1,
        const std::string& device = "");
    void set_lo(float lo);
    float lo();
    void set_hi(float hi);
    float hi();
    /// Of the first lane.
    float last_state();
    void set_last_state(float last_state);

private:
    float d_lo{};
    float d_hi{};
};

/// Clips each sample to the range from `lo` to `hi`.
class GPUDSP_API rail_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<rail_ff>;
    static sptr make(float lo, float hi, int64_t vlen = 1, const std::string& device = "");
    void set_lo(float lo);
    float lo();
    void set_hi(float hi);
    float hi();

private:
    float d_lo{};
    float d_hi{};
};

/// Delays by `nsamples` - 1, and scales each sample so that the largest envelope among it and those
/// after it would be `reference`.
class GPUDSP_API feedforward_agc_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<feedforward_agc_cc>;
    static sptr make(int64_t nsamples, float reference, const std::string& device = "");
    /// The input items that one output depends on.
    int64_t history();
};

/// Takes its first gain from the first 4 * `iir_update_decim` samples, up to `max_gain` if that is
/// above 0. Every `iir_update_decim` samples the gain then moves towards `reference` / |x|: down at
/// `attack_rate`, or up at `decay_rate`.
class GPUDSP_API agc3_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<agc3_cc>;
    static sptr make(
        float attack_rate = 0.1, float decay_rate = 0.01, float reference = 1.0, float gain = 1.0,
        int64_t iir_update_decim = 1, float max_gain = 0.0, const std::string& device = "");
    void set_attack_rate(float rate);
    float attack_rate();
    void set_decay_rate(float rate);
    float decay_rate();
    void set_reference(float reference);
    float reference();
    void set_gain(float gain);
    void set_max_gain(float max_gain);
    float max_gain();
    /// The present one.
    float gain();

private:
    float d_attack_rate{};
    float d_decay_rate{};
    float d_reference{};
    float d_max_gain{};
};

/// Keeps the last sample for level().
class GPUDSP_API probe_signal_c : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_signal_c>;
    static sptr make(const std::string& device = "");
    gr_complex level();
};

/// Keeps the last sample for level().
class GPUDSP_API probe_signal_f : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_signal_f>;
    static sptr make(const std::string& device = "");
    float level();
};

/// Keeps the last sample for level().
class GPUDSP_API probe_signal_i : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_signal_i>;
    static sptr make(const std::string& device = "");
    int64_t level();
};

/// Keeps the last sample for level().
class GPUDSP_API probe_signal_s : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_signal_s>;
    static sptr make(const std::string& device = "");
    int64_t level();
};

/// Keeps the last sample for level().
class GPUDSP_API probe_signal_b : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_signal_b>;
    static sptr make(const std::string& device = "");
    int64_t level();
};

/// Keeps the last vector for level().
class GPUDSP_API probe_signal_vc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_signal_vc>;
    static sptr make(int64_t size, const std::string& device = "");
    std::vector<gr_complex> level();
};

/// Keeps the last vector for level().
class GPUDSP_API probe_signal_vf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_signal_vf>;
    static sptr make(int64_t size, const std::string& device = "");
    std::vector<float> level();
};

/// Keeps the last vector for level().
class GPUDSP_API probe_signal_vi : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_signal_vi>;
    static sptr make(int64_t size, const std::string& device = "");
    std::vector<int64_t> level();
};

/// Keeps the last vector for level().
class GPUDSP_API probe_signal_vs : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_signal_vs>;
    static sptr make(int64_t size, const std::string& device = "");
    std::vector<int64_t> level();
};

/// Keeps the last vector for level().
class GPUDSP_API probe_signal_vb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_signal_vb>;
    static sptr make(int64_t size, const std::string& device = "");
    std::vector<int64_t> level();
};

/// Smooths the power by `alpha`, for level(). unmuted() says whether that has reached
/// `threshold_db`.
class GPUDSP_API probe_avg_mag_sqrd_c : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_avg_mag_sqrd_c>;
    static sptr make(double threshold_db, double alpha = 0.0001, const std::string& device = "");
    void set_threshold(double decibels);
    double threshold();
    void set_alpha(double alpha);
    double level();
    bool unmuted();

private:
    double d_threshold_db{};
};

/// Smooths the power by `alpha`, for level(). unmuted() says whether that has reached
/// `threshold_db`.
class GPUDSP_API probe_avg_mag_sqrd_f : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_avg_mag_sqrd_f>;
    static sptr make(double threshold_db, double alpha = 0.0001, const std::string& device = "");
    void set_threshold(double decibels);
    double threshold();
    void set_alpha(double alpha);
    double level();
    bool unmuted();

private:
    double d_threshold_db{};
};

/// Smooths the power by `alpha`, for level(). unmuted() says whether that has reached
/// `threshold_db`. The output is the level before each sample.
class GPUDSP_API probe_avg_mag_sqrd_cf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<probe_avg_mag_sqrd_cf>;
    static sptr make(double threshold_db, double alpha = 0.0001, const std::string& device = "");
    void set_threshold(double decibels);
    double threshold();
    void set_alpha(double alpha);
    double level();
    bool unmuted();

private:
    double d_threshold_db{};
};

} // namespace gr::gpudsp
