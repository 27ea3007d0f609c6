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
    /// Each stage's reflection coefficient. By lane, then stage.
    std::vector<gr_complexd> reflection();
    /// The stages + 1 ladder taps. By lane, then stage.
    std::vector<gr_complexd> taps();
    /// The error's power after each ladder tap, smoothed by beta. By lane, then stage.
    std::vector<double> error_power();
    /// A frozen lattice filters without adapting.
    void set_frozen(bool frozen);
    bool frozen();

private:
    double d_mu_lattice{};
    double d_mu_ladder{};
};

/// What a least-squares fit of `taps` delays of the reference leaves of the desired signal. It
/// reaches the noise floor.
/// Inputs: reference, desired. Each `interval` samples get a fit of their own. `lead` delays the
/// desired input, and so the output, for a reference that arrives late.
class GPUDSP_API canceller : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<canceller>;
    static sptr make(
        int64_t taps, int64_t interval, int64_t lead = 0, const std::string& device = "");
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
