#pragma once

#include <gnuradio/gpudsp/op.h>
#include <pmt/pmt.h>

#include <nlohmann/json.hpp>

#include <optional>

namespace gr::gpudsp {

/// A recording's SigMF metadata, as its tags fill it in.
class sigmf_metadata {
public:
    /// A `sample_rate` of 0 and an empty `description` are left out.
    sigmf_metadata(sample_type type, int64_t channels, double sample_rate,
                   std::optional<double> center_freq, const std::string& description);

    bool has_given_center() const { return d_center_freq.has_value(); }
    bool has_rate() const;
    void set_rate(double sample_rate);
    /// Makes a capture of an rx_freq or rx_time tag, and an annotation of any other.
    void note(uint64_t sample, const std::string& key, const pmt::pmt_t& value);
    std::string contents() const;

private:
    nlohmann::json& capture_at(uint64_t sample);

    nlohmann::json d_meta;
    std::optional<double> d_center_freq, d_shift;
};

bool is_real_number(const pmt::pmt_t& value);

} // namespace gr::gpudsp
