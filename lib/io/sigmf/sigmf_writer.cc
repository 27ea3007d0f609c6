#include "io/sigmf/sigmf_writer.h"

#include "base/text.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <ctime>
#include <filesystem>
#include <iomanip>

namespace gr::gpudsp {
namespace {

using nlohmann::json;

constexpr const char *data_extension = ".sigmf-data", *meta_extension = ".sigmf-meta",
                     *partial_suffix = ".partial", *extensions_key = "core:extensions";

std::string on_one_line(const json& object)
{
    return object.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string iso_8601(utc_time time)
{
    constexpr int64_t billion = 1000000000;
    const int64_t nanoseconds = std::llround(time.fraction * billion);
    const auto seconds = std::time_t(time.seconds + nanoseconds / billion);
    std::tm parts{};
    gmtime_r(&seconds, &parts);
    return text(std::put_time(&parts, "%FT%T."), std::setfill('0'), std::setw(9),
                nanoseconds % billion, 'Z');
}

std::string json_of(const sigmf_writer::capture& capture)
{
    json fields{{"core:sample_start", capture.sample}};
    if (capture.frequency)
        fields["core:frequency"] = *capture.frequency;
    if (capture.time)
        fields["core:datetime"] = iso_8601(*capture.time);
    return on_one_line(fields);
}

std::string version_in(const json& declared, const std::string& extension)
{
    for (const json& each : declared)
        if (each.is_object() && each.value("name", json()) == extension &&
            each.value("version", json()).is_string())
            return each["version"];
    return "unknown";
}

} // namespace

utc_time utc_time::plus(double more_seconds) const
{
    const double whole = std::floor(fraction + more_seconds);
    return {seconds + int64_t(whole), fraction + more_seconds - whole};
}

sigmf_writer::sigmf_writer(std::string base, sample_type type, int64_t channels,
                           std::string description)
    : d_base(std::move(base)), d_description(std::move(description)), d_type(type),
      d_channels(channels),
      d_metadata(path_of(meta_extension, state::partial), d_base + meta_extension)
{
    set_rate(0);
    d_metadata.add_capture(json_of({0, {}, {}}));
}

std::string sigmf_writer::existing_file(const std::string& base)
{
    for (const char* suffix : {"", partial_suffix})
        for (const char* extension : {data_extension, meta_extension})
            if (std::error_code unknown;
                std::filesystem::exists(base + extension + suffix, unknown))
                return base + extension + suffix;
    return {};
}

std::string sigmf_writer::path_of(const char* extension, state in) const
{
    return d_base + extension + (in == state::finished ? "" : partial_suffix);
}

void sigmf_writer::rename(const char* extension, state from, state to) const
{
    require_written(std::rename(path_of(extension, from).c_str(), path_of(extension, to).c_str()) ==
                        0,
                    d_base + extension);
}

void sigmf_writer::set_rate(double sample_rate)
{
    d_rate = sample_rate;
    update_global();
}

void sigmf_writer::update_global()
{
    json fields{{"core:datatype", d_type.name() + (d_type.bits > 8 ? "_le" : "")},
                {"core:version", "1.0.0"},
                {"core:recorder", "gr-gpudsp"},
                {"core:num_channels", d_channels}};
    if (d_rate > 0)
        fields["core:sample_rate"] = d_rate;
    // Only annotations use them, so the samples can be read without.
    for (const auto& [name, version] : d_extension_versions)
        fields[extensions_key].push_back(
            {{"name", name}, {"version", version}, {"optional", true}});
    if (!d_description.empty())
        fields["core:description"] = d_description;
    d_metadata.set_global(on_one_line(fields));
}

void sigmf_writer::open()
{
    const std::string partial = path_of(data_extension, state::partial);
    const auto open_alone = [&] {
        d_data.emplace(partial, d_base + data_extension);
        d_data->lock();
    };
    try {
        open_alone();
        if (d_state == state::finished) {
            // Partial metadata goes with the data of either name, so it moves first.
            rename(meta_extension, state::finished, state::partial);
            rename(data_extension, state::finished, state::partial);
            open_alone();
        } else if (d_state == state::no_files) {
            std::remove(path_of(meta_extension, state::partial).c_str());
            if (d_data->size() > 0) { // unlinked, not cut: a source may be reading it
                std::remove(partial.c_str());
                open_alone();
            }
        }
        if (d_data->size() < d_samples * d_type.bytes() * d_channels)
            throw std::runtime_error(
                text("cannot add to ", d_base, data_extension, ": it was moved or cut meanwhile"));
    } catch (const std::runtime_error&) {
        d_data.reset();
        throw;
    }
    d_state_before_open = std::exchange(d_state, state::partial);
    d_samples_before_open = d_samples;
}

void sigmf_writer::add_capture(const capture& added)
{
    if (std::exchange(d_last_capture, added.sample) == added.sample)
        d_metadata.replace_last_capture(json_of(added));
    else
        d_metadata.add_capture(json_of(added));
}

void sigmf_writer::add_annotation(int64_t sample, const std::string& fields)
{
    json annotation = json::parse(fields);
    const json declared = annotation.value(extensions_key, json::array());
    annotation.erase(extensions_key);
    for (const auto& field : annotation.items()) {
        const std::string name = field.key().substr(0, field.key().find(':'));
        if (name != "core" && name != field.key() &&
            d_extension_versions.emplace(name, version_in(declared, name)).second)
            update_global();
    }
    annotation["core:sample_start"] = sample;
    d_metadata.add_annotation(on_one_line(annotation));
}

void sigmf_writer::write(const void* data, int64_t samples)
{
    d_metadata.flush();
    const int64_t sample_bytes = d_type.bytes() * d_channels;
    try {
        d_data->write_at(d_samples * sample_bytes,
                         {static_cast<const char*>(data), size_t(samples * sample_bytes)});
    } catch (const std::runtime_error&) {
        d_samples = d_data->size() / sample_bytes;
        d_data->truncate(d_samples * sample_bytes);
        throw;
    }
    d_samples += samples;
}

void sigmf_writer::finish()
{
    d_metadata.flush();
    d_data->check_written();
    try {
        d_metadata.compact();
    } catch (const std::runtime_error&) { // there is no room for a copy, and it is valid as it is
    }
    rename(data_extension, state::partial, state::finished);
    rename(meta_extension, state::partial, state::finished);
    d_state = state::finished;
    d_data.reset();
}

void sigmf_writer::abandon() noexcept
{
    if (is_open() && d_samples == d_samples_before_open) {
        if (d_state_before_open == state::no_files)
            discard();
        else if (d_state_before_open == state::finished)
            try {
                finish();
            } catch (const std::runtime_error&) { // it can be read under its present name too
            }
    }
    d_data.reset();
}

void sigmf_writer::discard()
{
    if (has_files())
        for (const char* extension : {meta_extension, data_extension})
            std::remove(path_of(extension, d_state).c_str());
    d_data.reset();
    d_state = state::no_files;
    d_samples = d_last_capture = 0;
    d_metadata.restart(json_of({0, {}, {}}));
}

} // namespace gr::gpudsp
