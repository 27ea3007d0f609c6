// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// A gradient adaptive lattice with a normalised ladder, parallel in time. It tracks the part of
/// the desired signal that the reference explains, and gives what is left.
/// Inputs: reference, desired. Outputs: error and, optionally, estimate. `beta` is how slowly the
/// stages' energies forget. `floor` regularises the steps; without one, it follows a hundredth of
/// the reference's power. `vlen` runs that many independent filters.
class GPUDSP_API lattice : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<lattice>;
    static sptr make(
        int64_t stages, double mu_lattice = 0.0001, double mu_ladder = 0.001, double beta = 0.999,
        std::optional<double> floor = {}, int64_t vlen = 1, const std::string& dtype = "cf32",
        const std::string& device = "");
    void set_mu_lattice(double mu_lattice);
    double mu_lattice();
    void set_mu_ladder(double mu_ladder);
    double mu_ladder();
    /// Each stage's forward reflection coefficient. By lane, then stage.
    std::vector<gr_complexd> reflection();
    /// The stages + 1 ladder taps. By lane, then stage.
    std::vector<gr_complexd> taps();
    /// The error's running power after each ladder tap. By lane, then stage.
    std::vector<double> error_power();
    /// The FIR filter that turns the reference into the estimate. By lane, then delay.
    std::vector<gr_complexd> fir_taps();
    /// The FIR filter that whitens the reference; its first tap is 1. By lane, then delay.
    std::vector<gr_complexd> prediction_error_filter();
    /// A frozen lattice filters without adapting.
    void set_frozen(bool frozen);
    bool frozen();

private:
    double d_mu_lattice{};
    double d_mu_ladder{};
};

/// Recursive least squares with `stages` + 1 taps, as a lattice that is parallel in time. It tracks
/// the part of the desired signal that the reference explains, down to the noise floor, and gives
/// what is left.
/// Inputs: reference, desired. Outputs: error and, optionally, estimate. It remembers about 1 / (1
/// - `forgetting`) samples. `vlen` runs that many independent filters.
class GPUDSP_API rls_lattice : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<rls_lattice>;
    static sptr make(
        int64_t stages, double forgetting = 0.999, int64_t vlen = 1,
        const std::string& dtype = "cf32", const std::string& device = "");
    double forgetting() const;
    /// Each stage's forward reflection coefficient. By lane, then stage.
    std::vector<gr_complexd> reflection();
    /// The stages + 1 ladder taps. By lane, then stage.
    std::vector<gr_complexd> taps();
    /// The error's running power after each ladder tap. By lane, then stage.
    std::vector<double> error_power();
    /// The FIR filter that turns the reference into the estimate. By lane, then delay.
    std::vector<gr_complexd> fir_taps();
    /// The FIR filter that whitens the reference; its first tap is 1. By lane, then delay.
    std::vector<gr_complexd> prediction_error_filter();
    /// A frozen lattice filters without adapting.
    void set_frozen(bool frozen);
    bool frozen();

private:
    double d_forgetting{};
};

/// What a least-squares fit of `taps` delays of each reference leaves of the desired signal. It
/// reaches the noise floor.
/// Inputs: the references, which are fitted jointly, then desired. Each `interval` samples get a
/// fit of their own. `lead` delays the desired input, and so the output, for a reference that
/// arrives late.
class GPUDSP_API canceller : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<canceller>;
    static sptr make(
        int64_t taps, int64_t interval, int64_t lead = 0, int64_t references = 1,
        const std::string& device = "");
    /// The last interval's FIR filters, one reference's after another.
    std::vector<gr_complexd> taps();
};

/// The "sum", "mse" or "rmse" of two inputs' difference over each window, in each lane. A window
/// may be far longer than a buffer.
class GPUDSP_API squared_error : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<squared_error>;
    static sptr make(
        int64_t window, const std::string& mode = "rmse", int64_t vlen = 1,
        const std::string& dtype = "cf32", const std::string& device = "");
};

} // namespace gr::gpudsp
