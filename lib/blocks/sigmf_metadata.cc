#include "blocks/sigmf_metadata.h"

#include "device/text.h"

#include <algorithm>
#include <ctime>
#include <iomanip>

namespace gr::gpudsp {
namespace {

using nlohmann::json;

/// A radio's rx_time, whole and fractional seconds, in ISO 8601; empty for anything else.
std::string datetime_of(const pmt::pmt_t& value)
{
    if (!pmt::is_tuple(value) || pmt::length(value) != 2 ||
        !pmt::is_uint64(pmt::tuple_ref(value, 0)) || !is_real_number(pmt::tuple_ref(value, 1)))
        return {};
    const auto seconds = std::time_t(pmt::to_uint64(pmt::tuple_ref(value, 0)));
    const double fraction = std::clamp(pmt::to_double(pmt::tuple_ref(value, 1)), 0.0, 0.999999999);
    std::tm parts{};
    if (!gmtime_r(&seconds, &parts))
        return {};
    return text(std::put_time(&parts, "%FT%T."), std::setfill('0'), std::setw(9),
                std::llround(fraction * 1e9), 'Z');
}

} // namespace

bool is_real_number(const pmt::pmt_t& value)
{
    return (pmt::is_real(value) || pmt::is_integer(value)) && std::isfinite(pmt::to_double(value));
}

sigmf_metadata::sigmf_metadata(sample_type type, int64_t channels, double sample_rate,
                               std::optional<double> center_freq, const std::string& description)
    : d_center_freq(center_freq)
{
    d_meta = {{"global",
               {{"core:datatype", type.name() + (type.bits > 8 ? "_le" : "")},
                {"core:version", "1.0.0"},
                {"core:recorder", "gr-gpudsp"},
                {"core:num_channels", channels}}},
              {"captures", {{{"core:sample_start", 0}}}},
              {"annotations", json::array()}};
    if (sample_rate > 0)
        set_rate(sample_rate);
    if (center_freq)
        d_meta["captures"][0]["core:frequency"] = *center_freq;
    if (!description.empty())
        d_meta["global"]["core:description"] = description;
}

bool sigmf_metadata::has_rate() const { return d_meta["global"].contains("core:sample_rate"); }

void sigmf_metadata::set_rate(double sample_rate)
{
    d_meta["global"]["core:sample_rate"] = sample_rate;
}

json& sigmf_metadata::capture_at(uint64_t sample)
{
    json& captures = d_meta["captures"];
    if (captures.back()["core:sample_start"] != sample) {
        captures.push_back(json(captures.back()));
        captures.back()["core:sample_start"] = sample;
        captures.back().erase("core:datetime");
    }
    return captures.back();
}

void sigmf_metadata::note(uint64_t sample, const std::string& key, const pmt::pmt_t& value)
{
    const std::string datetime = key == "rx_time" ? datetime_of(value) : "";
    if (key == "rx_freq" && is_real_number(value)) {
        // A given centre, such as a channel's, keeps its distance from the radio's.
        const double tuned = pmt::to_double(value);
        if (!d_shift)
            d_shift = d_center_freq.value_or(tuned) - tuned;
        capture_at(sample)["core:frequency"] = tuned + *d_shift;
    } else if (!datetime.empty()) {
        capture_at(sample)["core:datetime"] = datetime;
    } else {
        d_meta["annotations"].push_back({{"core:sample_start", sample},
                                         {"core:sample_count", 1},
                                         {"core:label", key},
                                         {"core:comment", pmt::write_string(value)}});
    }
}

std::string sigmf_metadata::contents() const
{
    return d_meta.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

} // namespace gr::gpudsp
