#pragma once

#include <gnuradio/gpudsp/block.h>
#include <gnuradio/gpudsp/fibre_link.h>

namespace gr::gpudsp {

/// Takes each item, a field of `components` arrays of `shape`, through `steps` Strang steps.
class GPUDSP_API split_step : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<split_step>;
    /// `half_kinetic` (in FFT order) and `potential` hold one factor a point, or one for all.
    static sptr make(const std::vector<int64_t>& shape,
                     const std::vector<gr_complexd>& half_kinetic,
                     const std::vector<gr_complexd>& potential, int64_t steps,
                     gr_complexd nonlinear = 0, bool renormalise = false,
                     const std::string& dtype = "cf64", int64_t components = 1,
                     const std::string& device = "");
};

/// An optical link, with a port for each polarisation. Samples are in √W.
class GPUDSP_API fibre : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fibre>;
    /// A `frame` of 0 is sized from the dispersion. With `periodic`, frames do not overlap, and
    /// each is taken as one period of a signal.
    static sptr make(double sample_rate, const fibre_link& link, int64_t frame = 0,
                     bool periodic = false, const std::string& dtype = "cf32",
                     const std::string& device = "");

    /// The samples by which the output lags the input.
    int64_t delay() const { return op().shape().delay; }
    /// The samples that the block takes and gives at a time.
    int64_t hop() const { return op().shape().step; }
};

} // namespace gr::gpudsp
