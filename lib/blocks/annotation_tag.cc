#include "blocks/annotation_tag.h"

#include "base/text.h"

#include <nlohmann/json.hpp>

#include <climits>
#include <cmath>

namespace gr::gpudsp {
namespace {

using nlohmann::json;

/// No annotation nests this deeply, and a PMT can contain itself.
constexpr int max_depth = 16;

pmt::pmt_t to_pmt(const json& value, int depth)
{
    if (value.is_string())
        return pmt::mp(value.get<std::string>());
    if (value.is_boolean())
        return pmt::from_bool(value);
    if (value.is_number_float())
        return pmt::from_double(value);
    if (value.is_number_unsigned() && value > uint64_t(LONG_MAX))
        return pmt::from_uint64(value);
    if (value.is_number())
        return pmt::from_long(value);
    if (value.is_null() || depth == max_depth)
        return pmt::PMT_NIL;
    if (value.is_array()) {
        pmt::pmt_t vector = pmt::make_vector(value.size(), pmt::PMT_NIL);
        for (size_t i = 0; i < value.size(); i++)
            pmt::vector_set(vector, i, to_pmt(value[i], depth + 1));
        return vector;
    }
    pmt::pmt_t dict = pmt::make_dict();
    for (const auto& each : value.items())
        dict = pmt::dcons(pmt::cons(pmt::mp(each.key()), to_pmt(each.value(), depth + 1)), dict);
    return dict;
}

json to_json(const pmt::pmt_t& value, int depth)
{
    if (pmt::is_null(value) || depth == max_depth)
        return nullptr;
    if (pmt::is_bool(value))
        return pmt::to_bool(value);
    if (pmt::is_integer(value))
        return pmt::to_long(value);
    if (pmt::is_uint64(value))
        return pmt::to_uint64(value);
    if (pmt::is_real(value))
        return pmt::to_double(value);
    if (pmt::is_vector(value)) {
        json array = json::array();
        for (size_t i = 0; i < pmt::length(value); i++)
            array.push_back(to_json(pmt::vector_ref(value, i), depth + 1));
        return array;
    }
    if (!pmt::is_dict(value))
        return pmt::write_string(value);
    json object = json::object();
    for (pmt::pmt_t rest = value; pmt::is_pair(rest); rest = pmt::cdr(rest))
        if (const pmt::pmt_t entry = pmt::car(rest); pmt::is_pair(entry))
            object[pmt::write_string(pmt::car(entry))] = to_json(pmt::cdr(entry), depth + 1);
    return object;
}

} // namespace

pmt::pmt_t annotation_key()
{
    static const pmt::pmt_t key = pmt::mp("sigmf_annotation");
    return key;
}

pmt::pmt_t annotation_value(const std::string& fields) { return to_pmt(json::parse(fields), 0); }

bool is_burst(const tag_t& tag)
{
    static const pmt::pmt_t key = pmt::mp("burst");
    if (tag.key != key)
        return false;
    const json fields = to_json(tag.value, 0);
    const auto names = {"sample_count", "frequency_hz", "offset_hz", "bandwidth_hz", "snr_db"};
    return std::all_of(names.begin(), names.end(), [&](const char* name) {
        return fields.contains(name) && fields[name].is_number();
    });
}

tag_t annotation_of_burst(tag_t tag, std::optional<double> center)
{
    const json burst = to_json(tag.value, 0);
    json fields{{"core:sample_count", burst["sample_count"]},
                {"core:label", "burst"},
                {"core:comment", text("SNR ", std::round(burst["snr_db"].get<double>()), " dB")}};
    const double frequency = burst["frequency_hz"], half = burst["bandwidth_hz"].get<double>() / 2;
    if (burst["frequency_hz"] != burst["offset_hz"])
        center = 0;
    if (center) {
        fields["core:freq_lower_edge"] = *center + frequency - half;
        fields["core:freq_upper_edge"] = *center + frequency + half;
    }
    tag.key = annotation_key();
    tag.value = to_pmt(fields, 0);
    return tag;
}

std::optional<band> band_of(const tag_t& annotation)
{
    json fields = to_json(annotation.value, 0);
    if (!fields.is_object())
        return {};
    const json lower = fields["core:freq_lower_edge"], upper = fields["core:freq_upper_edge"];
    if (!lower.is_number() || !upper.is_number())
        return {};
    return band{(lower.get<double>() + upper.get<double>()) / 2,
                std::abs(upper.get<double>() - lower.get<double>())};
}

std::string annotation_fields(const tag_t& tag, double stretch)
{
    json fields = json::object();
    if (tag.key == annotation_key() && pmt::is_dict(tag.value)) {
        if (const json given = to_json(tag.value, 0); given.is_object())
            fields = given;
        fields.erase("core:sample_start");
        if (const auto count = fields.find("core:sample_count");
            count != fields.end() && count->is_number() && stretch != 1)
            *count = std::max<int64_t>(std::llround(count->get<double>() * stretch), 1);
    } else {
        fields = {{"core:sample_count", 1},
                  {"core:label", pmt::write_string(tag.key)},
                  {"core:comment", pmt::write_string(tag.value)}};
    }
    return fields.dump(-1, ' ', false, json::error_handler_t::replace);
}

} // namespace gr::gpudsp
