// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>
#include <gnuradio/gpudsp/constellation.h>

#include <optional>

namespace gr::gpudsp {

/// Follows the symbol clock, and gives `osps` samples a symbol. `detector_type` and `interp_type`
/// are gnuradio.digital's. Optional outputs have the error, and the present and the mean period. A
/// time_est or clock_est tag sets the clock.
/// With a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and there
/// are no optional outputs.
class GPUDSP_API symbol_sync_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<symbol_sync_cc>;
    static sptr make(
        int detector_type, float sps, float loop_bw, float damping_factor = 1.0,
        float ted_gain = 1.0, float max_deviation = 1.5, int64_t osps = 1,
        const constellation_sptr& slicer = {}, int interp_type = 0, int64_t n_filters = 128,
        const std::vector<float>& taps = {}, int64_t vlen = 1, const std::string& device = "");
    void set_sps(float sps);
    float sps();
    void set_loop_bandwidth(float omega_n_norm);
    float loop_bandwidth();
    void set_damping_factor(float zeta);
    float damping_factor();
    void set_ted_gain(float ted_gain);
    float ted_gain();
    void set_alpha(float alpha);
    void set_beta(float beta);
    float alpha();
    float beta();
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();
    std::vector<int64_t> _symbols_by_lane();
    int64_t _items_held_back();

private:
    float d_sps{};
    float d_loop_bw{};
    float d_damping_factor{};
    float d_ted_gain{};
};

/// Follows the symbol clock, and gives `osps` samples a symbol. `detector_type` and `interp_type`
/// are gnuradio.digital's. Optional outputs have the error, and the present and the mean period. A
/// time_est or clock_est tag sets the clock.
/// With a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and there
/// are no optional outputs.
class GPUDSP_API symbol_sync_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<symbol_sync_ff>;
    static sptr make(
        int detector_type, float sps, float loop_bw, float damping_factor = 1.0,
        float ted_gain = 1.0, float max_deviation = 1.5, int64_t osps = 1,
        const constellation_sptr& slicer = {}, int interp_type = 0, int64_t n_filters = 128,
        const std::vector<float>& taps = {}, int64_t vlen = 1, const std::string& device = "");
    void set_sps(float sps);
    float sps();
    void set_loop_bandwidth(float omega_n_norm);
    float loop_bandwidth();
    void set_damping_factor(float zeta);
    float damping_factor();
    void set_ted_gain(float ted_gain);
    float ted_gain();
    void set_alpha(float alpha);
    void set_beta(float beta);
    float alpha();
    float beta();
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();
    std::vector<int64_t> _symbols_by_lane();
    int64_t _items_held_back();

private:
    float d_sps{};
    float d_loop_bw{};
    float d_damping_factor{};
    float d_ted_gain{};
};

/// Follows a symbol clock of about `omega` samples a symbol by Mueller and Müller's detector, and
/// gives a sample a symbol. The complex block can give its error.
/// With a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and there
/// are no optional outputs.
class GPUDSP_API clock_recovery_mm_cc : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<clock_recovery_mm_cc>;
    static sptr make(
        float omega, float gain_omega, float mu, float gain_mu, float omega_relative_limit,
        int64_t vlen = 1, const std::string& device = "");
    void set_omega(float omega);
    void set_gain_omega(float gain_omega);
    float gain_omega();
    void set_mu(float mu);
    void set_gain_mu(float gain_mu);
    float gain_mu();
    /// The first lane's present one.
    float omega();
    /// The first lane's present one.
    float mu();
    /// Refuses True.
    void set_verbose(bool verbose);
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();
    std::vector<int64_t> _symbols_by_lane();
    int64_t _items_held_back();

private:
    float d_gain_omega{};
    float d_gain_mu{};
};

/// Follows a symbol clock of about `omega` samples a symbol by Mueller and Müller's detector, and
/// gives a sample a symbol. The complex block can give its error.
/// With a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and there
/// are no optional outputs.
class GPUDSP_API clock_recovery_mm_ff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<clock_recovery_mm_ff>;
    static sptr make(
        float omega, float gain_omega, float mu, float gain_mu, float omega_relative_limit,
        int64_t vlen = 1, const std::string& device = "");
    void set_omega(float omega);
    void set_gain_omega(float gain_omega);
    float gain_omega();
    void set_mu(float mu);
    void set_gain_mu(float gain_mu);
    float gain_mu();
    /// The first lane's present one.
    float omega();
    /// The first lane's present one.
    float mu();
    /// Refuses True.
    void set_verbose(bool verbose);
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();
    std::vector<int64_t> _symbols_by_lane();
    int64_t _items_held_back();

private:
    float d_gain_omega{};
    float d_gain_mu{};
};

/// Filters by `taps`, a matched filter at `filter_size` times the rate, and gives `osps` samples a
/// symbol, from the arm at which the signal's slope is 0. Optional outputs have the error, the rate
/// and the arm.
/// With a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and there
/// are no optional outputs.
class GPUDSP_API pfb_clock_sync_ccf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pfb_clock_sync_ccf>;
    static sptr make(
        double sps, float loop_bw, const std::vector<float>& taps, int64_t filter_size = 32,
        float init_phase = 0.0, float max_rate_deviation = 1.5, int64_t osps = 1, int64_t vlen = 1,
        const std::string& device = "");
    void set_loop_bandwidth(float bw);
    float loop_bandwidth();
    void update_taps(const std::vector<float>& taps);
    void set_max_rate_deviation(float m);
    void set_damping_factor(float df);
    void set_alpha(float alpha);
    void set_beta(float beta);
    void update_gains();
    float damping_factor();
    float alpha();
    float beta();
    float clock_rate();
    float error();
    float rate();
    float phase();
    /// By arm.
    std::vector<std::vector<float>> taps();
    std::vector<std::vector<float>> diff_taps();
    std::vector<float> channel_taps(int64_t channel);
    std::vector<float> diff_channel_taps(int64_t channel);
    std::string taps_as_string();
    std::string diff_taps_as_string();
    /// The input items that one output depends on.
    int64_t history();
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();
    std::vector<int64_t> _symbols_by_lane();
    int64_t _items_held_back();

private:
    float d_loop_bw{};
};

/// Filters by `taps`, a matched filter at `filter_size` times the rate, and gives `osps` samples a
/// symbol, from the arm at which the signal's slope is 0. Optional outputs have the error, the rate
/// and the arm.
/// With a `vlen` above 1, each lane has a clock of its own, and so an output of its own, and there
/// are no optional outputs.
class GPUDSP_API pfb_clock_sync_fff : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<pfb_clock_sync_fff>;
    static sptr make(
        double sps, float gain, const std::vector<float>& taps, int64_t filter_size = 32,
        float init_phase = 0.0, float max_rate_deviation = 1.5, int64_t osps = 1, int64_t vlen = 1,
        const std::string& device = "");
    void set_loop_bandwidth(float bw);
    float loop_bandwidth();
    void update_taps(const std::vector<float>& taps);
    void set_max_rate_deviation(float m);
    void set_damping_factor(float df);
    void set_alpha(float alpha);
    void set_beta(float beta);
    void update_gains();
    float damping_factor();
    float alpha();
    float beta();
    float clock_rate();
    /// By arm.
    std::vector<std::vector<float>> taps();
    std::vector<std::vector<float>> diff_taps();
    std::vector<float> channel_taps(int64_t channel);
    std::vector<float> diff_channel_taps(int64_t channel);
    std::string taps_as_string();
    std::string diff_taps_as_string();
    /// The input items that one output depends on.
    int64_t history();
    /// How many input items it has solved in parallel in time, and not in order.
    int64_t parallel_items();
    std::vector<int64_t> _symbols_by_lane();
    int64_t _items_held_back();

private:
    float d_gain{};
};

} // namespace gr::gpudsp
