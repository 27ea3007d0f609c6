#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// A gradient adaptive lattice with a normalised ladder.
/// Inputs: reference, desired. Outputs: error and, optionally, estimate.
class GPUDSP_API lattice : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<lattice>;
    /// Without a `floor`, it follows a hundredth of the reference's power.
    static sptr make(int64_t stages, double mu_lattice = 1e-4, double mu_ladder = 1e-3,
                     double beta = 0.999, std::optional<double> floor = {}, int64_t vlen = 1,
                     const std::string& dtype = "cf32", const std::string& device = "");

    // By lane, then stage: `stages` reflections a lane, and one more of the other two.
    std::vector<gr_complexd> reflection();
    std::vector<gr_complexd> taps();
    std::vector<double> error_power();

    void set_mu_lattice(double mu_lattice);
    void set_mu_ladder(double mu_ladder);
    /// A frozen lattice filters without adapting.
    void set_frozen(bool frozen);
    double mu_lattice();
    double mu_ladder();
    bool frozen();
};

/// What a least-squares fit of the reference leaves of the desired signal, interval by interval.
/// Inputs: reference, desired. `lead` delays the desired input, and so the output.
class GPUDSP_API canceller : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<canceller>;
    static sptr make(int64_t taps, int64_t interval, int64_t lead = 0,
                     const std::string& device = "");
};

/// The "sum", "mse" or "rmse" of two inputs' difference, over each window and in each lane.
class GPUDSP_API squared_error : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<squared_error>;
    static sptr make(int64_t window, const std::string& mode = "rmse", int64_t vlen = 1,
                     const std::string& dtype = "cf32", const std::string& device = "");
};

} // namespace gr::gpudsp
