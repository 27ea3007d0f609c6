// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>
#include <gnuradio/gpudsp/fibre_link.h>

#include <optional>

namespace gr::gpudsp {

/// An optical link with loss, dispersion and the Kerr effect, and a port for each polarisation.
/// Samples are in sqrt(W).
/// `dispersion` is D in ps/(nm km); `beta2`, in ps^2/km, replaces it. `beta3` is in ps^3/km and
/// `gamma` in 1/(W km). With a `span_km`, an amplifier makes good the loss after each span. A
/// `step_km` of 0 chooses steps that keep the output's relative RMS error within `tolerance`, and
/// steps() counts them. `backward` undoes the link. A `frame` of 0 is sized from the dispersion.
/// With `periodic`, frames do not overlap, and each is taken as one period of a signal. The output
/// comes hop() samples at a time, and delay() samples late.
class GPUDSP_API fibre : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fibre>;
    static sptr make(
        double sample_rate, const fibre_link& link, int64_t frame = 0, bool periodic = false,
        const std::string& dtype = "cf32", const std::string& device = "");
    int64_t delay() const;
    int64_t hop() const;
    /// Through the whole link, as now chosen.
    int64_t steps();
    std::string _take_warnings();
};

/// Takes each item, a field of `components` arrays of `shape`, through `steps` Strang steps.
/// `half_kinetic` is the half step's factor in FFT order, and `potential` the whole step's in
/// space; each has one value a point, or one for all. `nonlinear` multiplies |field|^2 in the
/// exponent. `renormalise` restores the norm each step.
class GPUDSP_API split_step : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<split_step>;
    static sptr make(
        const std::vector<int64_t>& shape, const std::vector<gr_complexd>& half_kinetic,
        const std::vector<gr_complexd>& potential, int64_t steps, gr_complexd nonlinear = 0.0,
        bool renormalise = false, const std::string& dtype = "cf64", int64_t components = 1,
        const std::string& device = "");
};

} // namespace gr::gpudsp
