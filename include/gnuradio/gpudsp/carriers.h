// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>
#include <gnuradio/gpudsp/constellation.h>

#include <optional>

namespace gr::gpudsp {

/// A phase-locked loop. It turns its input so that the carrier lies on the real axis. Frequencies
/// are in radians a sample.
class GPUDSP_API pll_carriertracking_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pll_carriertracking_cc>;
    static sptr make(
        float loop_bw, float max_freq, float min_freq, int64_t vlen = 1,
        const std::string& device = "");
    void set_loop_bandwidth(float bw);
    float get_loop_bandwidth();
    void set_max_freq(float freq);
    void set_min_freq(float freq);
    void set_damping_factor(float df);
    void set_alpha(float alpha);
    void set_beta(float beta);
    void set_frequency(float freq);
    void set_phase(float phase);
    float get_damping_factor();
    float get_alpha();
    float get_beta();
    /// Of the first lane.
    float get_frequency();
    /// Of the first lane.
    float get_phase();
    float get_max_freq();
    float get_min_freq();
    void update_gains();
    void advance_loop(float error);
    void phase_wrap();
    void frequency_limit();
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();
    bool lock_detector();
    /// Gives zeros while it is not locked.
    bool squelch_enable(bool arg0);
    float set_lock_threshold(float arg0);

private:
    float d_loop_bw{};
};

/// A phase-locked loop. It gives its frequency. Frequencies are in radians a sample.
class GPUDSP_API pll_freqdet_cf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pll_freqdet_cf>;
    static sptr make(
        float loop_bw, float max_freq, float min_freq, int64_t vlen = 1,
        const std::string& device = "");
    void set_loop_bandwidth(float bw);
    float get_loop_bandwidth();
    void set_max_freq(float freq);
    void set_min_freq(float freq);
    void set_damping_factor(float df);
    void set_alpha(float alpha);
    void set_beta(float beta);
    void set_frequency(float freq);
    void set_phase(float phase);
    float get_damping_factor();
    float get_alpha();
    float get_beta();
    /// Of the first lane.
    float get_frequency();
    /// Of the first lane.
    float get_phase();
    float get_max_freq();
    float get_min_freq();
    void update_gains();
    void advance_loop(float error);
    void phase_wrap();
    void frequency_limit();
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();

private:
    float d_loop_bw{};
};

/// A phase-locked loop. It gives its oscillator. Frequencies are in radians a sample.
class GPUDSP_API pll_refout_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pll_refout_cc>;
    static sptr make(
        float loop_bw, float max_freq, float min_freq, int64_t vlen = 1,
        const std::string& device = "");
    void set_loop_bandwidth(float bw);
    float get_loop_bandwidth();
    void set_max_freq(float freq);
    void set_min_freq(float freq);
    void set_damping_factor(float df);
    void set_alpha(float alpha);
    void set_beta(float beta);
    void set_frequency(float freq);
    void set_phase(float phase);
    float get_damping_factor();
    float get_alpha();
    float get_beta();
    /// Of the first lane.
    float get_frequency();
    /// Of the first lane.
    float get_phase();
    float get_max_freq();
    float get_min_freq();
    void update_gains();
    void advance_loop(float error);
    void phase_wrap();
    void frequency_limit();
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();

private:
    float d_loop_bw{};
};

/// Takes the carrier's phase off PSK of `order` 2, 4 or 8. Optional outputs have the frequency, the
/// phase and the error. A phase_est tag sets the phase. With `use_snr` it decides softly, by the
/// noise's power in dB from the message port.
class GPUDSP_API costas_loop_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<costas_loop_cc>;
    static sptr make(
        float loop_bw, int64_t order, bool use_snr = false, int64_t vlen = 1,
        const std::string& device = "");
    void set_loop_bandwidth(float bw);
    float get_loop_bandwidth();
    void set_damping_factor(float df);
    void set_alpha(float alpha);
    void set_beta(float beta);
    void set_frequency(float freq);
    void set_phase(float phase);
    float get_damping_factor();
    float get_alpha();
    float get_beta();
    /// Of the first lane.
    float get_frequency();
    /// Of the first lane.
    float get_phase();
    float get_max_freq();
    float get_min_freq();
    void update_gains();
    void advance_loop(float error);
    void phase_wrap();
    void frequency_limit();
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();
    void set_max_freq(float freq);
    void set_min_freq(float freq);
    float error();
    void set_noise_db(float db);

private:
    float d_loop_bw{};
};

/// Follows the carrier by the angle from each sample to its point of `constellation`, and gives
/// that point's number. Optional outputs have the error, the phase, the frequency and the turned
/// sample. A tag acts as a message to the port of its name.
class GPUDSP_API constellation_receiver_cb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<constellation_receiver_cb>;
    static sptr make(
        const constellation_sptr& constellation, float loop_bw, float fmin, float fmax,
        int64_t vlen = 1, const std::string& device = "");
    void set_loop_bandwidth(float bw);
    float get_loop_bandwidth();
    void set_min_freq(float freq);
    void set_max_freq(float freq);
    void set_damping_factor(float df);
    void set_alpha(float alpha);
    void set_beta(float beta);
    void set_frequency(float freq);
    void set_phase(float phase);
    float get_damping_factor();
    float get_alpha();
    float get_beta();
    /// Of the first lane.
    float get_frequency();
    /// Of the first lane.
    float get_phase();
    float get_max_freq();
    float get_min_freq();
    void update_gains();
    void advance_loop(float error);
    void phase_wrap();
    void frequency_limit();
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();
    void phase_error_tracking(float phase_error);
    void rotate_phase(double radians);

private:
    float d_loop_bw{};
};

/// Takes a frequency offset off a signal with root-raised-cosine pulses, by balancing the power at
/// its band's two edges. The output is `filter_size` samples late. Optional outputs have the
/// frequency, the phase and the error.
class GPUDSP_API fll_band_edge_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fll_band_edge_cc>;
    static sptr make(
        float samps_per_sym, float rolloff, int64_t filter_size, float bandwidth, int64_t vlen = 1,
        const std::string& device = "");
    void set_samples_per_symbol(float sps);
    float samples_per_symbol();
    void set_rolloff(float rolloff);
    float rolloff();
    void set_filter_size(int64_t filter_size);
    int64_t filter_size();
    void set_loop_bandwidth(float bw);
    float get_loop_bandwidth();
    void set_damping_factor(float df);
    void set_alpha(float alpha);
    void set_beta(float beta);
    void set_frequency(float freq);
    void set_phase(float phase);
    float get_damping_factor();
    float get_alpha();
    float get_beta();
    /// Of the first lane.
    float get_frequency();
    /// Of the first lane.
    float get_phase();
    float get_max_freq();
    float get_min_freq();
    void update_gains();
    void advance_loop(float error);
    void phase_wrap();
    void frequency_limit();
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();
    void set_max_freq(float freq);
    void set_min_freq(float freq);
    void print_taps();
    /// The input items that one output depends on.
    int64_t history();

private:
    float d_samps_per_sym{};
    float d_rolloff{};
    int64_t d_filter_size{};
    float d_bandwidth{};
};

/// Multiplies by a gain that falls by a rate times the output's excess over `reference`. The rate
/// is `attack_rate` where that excess is above the gain, and else `decay_rate`. A `max_gain` of 0
/// means no limit.
class GPUDSP_API agc2_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<agc2_cc>;
    static sptr make(
        float attack_rate = 0.1, float decay_rate = 0.01, float reference = 1.0, float gain = 1.0,
        float max_gain = 0.0, int64_t vlen = 1, const std::string& device = "");
    void set_attack_rate(float rate);
    float attack_rate();
    void set_decay_rate(float rate);
    float decay_rate();
    void set_reference(float reference);
    float reference();
    void set_gain(float gain);
    void set_max_gain(float max_gain);
    float max_gain();
    /// Of the first lane.
    float gain();
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();

private:
    float d_attack_rate{};
    float d_decay_rate{};
    float d_reference{};
    float d_max_gain{};
};

/// Multiplies by a gain that falls by a rate times the output's excess over `reference`. The rate
/// is `attack_rate` where that excess is above the gain, and else `decay_rate`. A `max_gain` of 0
/// means no limit.
class GPUDSP_API agc2_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<agc2_ff>;
    static sptr make(
        float attack_rate = 0.1, float decay_rate = 0.01, float reference = 1.0, float gain = 1.0,
        float max_gain = 0.0, int64_t vlen = 1, const std::string& device = "");
    void set_attack_rate(float rate);
    float attack_rate();
    void set_decay_rate(float rate);
    float decay_rate();
    void set_reference(float reference);
    float reference();
    void set_gain(float gain);
    void set_max_gain(float max_gain);
    float max_gain();
    /// Of the first lane.
    float gain();
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();

private:
    float d_attack_rate{};
    float d_decay_rate{};
    float d_reference{};
    float d_max_gain{};
};

} // namespace gr::gpudsp
