// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>
#include <gnuradio/gpudsp/constellation.h>

#include <optional>

namespace gr::gpudsp {

/// Gives the number of the point that `constellation` takes each sample for.
class GPUDSP_API constellation_decoder_cb : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<constellation_decoder_cb>;
    static sptr make(
        const constellation_sptr& constellation, int64_t vlen = 1, const std::string& device = "");
    void set_constellation(const constellation_sptr& constellation);
};

/// Gives, for each bit of each sample, the logarithm of the odds that it is 1, as `constellation`
/// finds them. From GNU Radio 3.10.8 on, an `npwr` above 0 is the noise's power, unless the
/// constellation has a table of decisions.
class GPUDSP_API constellation_soft_decoder_cf : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<constellation_soft_decoder_cf>;
    constellation_sptr d_constellation;
    static sptr make(
        const constellation_sptr& constellation, float npwr = -1.0, const std::string& device = "");
    void set_constellation(const constellation_sptr& constellation);
    void set_npwr(float npwr);
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

} // namespace gr::gpudsp
