#include <gnuradio/gpudsp/recording.h>

#include "ops/checks.h"
#include "runtime/failures.h"

#include <nlohmann/json.hpp>

#include <cstdio>
#include <ctime>
#include <filesystem>
#include <iomanip>

namespace gr::gpudsp {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using file_handle = std::unique_ptr<FILE, int (*)(FILE*)>;

std::runtime_error write_error(const std::string& path)
{
    return std::runtime_error(
        text("cannot write ", path, ": ", std::generic_category().message(errno)));
}

std::string partial(const std::string& path) { return path + ".partial"; }

file_handle open_partial(const std::string& path, const char* mode)
{
    file_handle file(std::fopen(partial(path).c_str(), mode), std::fclose);
    if (!file)
        throw write_error(path);
    return file;
}

void write(const file_handle& file, const std::string& path, const void* data, size_t bytes)
{
    if (std::fwrite(data, 1, bytes, file.get()) != bytes)
        throw write_error(path);
}

void close(file_handle& file, const std::string& path)
{
    if (std::fclose(file.release()) != 0)
        throw write_error(path);
}

std::string without_extension(const std::string& path)
{
    const std::string extension = fs::path(path).extension();
    const bool is_sigmf =
        extension == ".sigmf-meta" || extension == ".sigmf-data" || extension == ".sigmf";
    return path.substr(0, path.size() - (is_sigmf ? extension.size() : 0));
}

bool is_real_number(const pmt::pmt_t& value)
{
    return (pmt::is_real(value) || pmt::is_integer(value)) && std::isfinite(pmt::to_double(value));
}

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

class sigmf_sink final : public recording_sink {
public:
    sigmf_sink(const std::string& base, int item_bytes, json global,
               std::optional<double> center_freq)
        : recording_sink(item_bytes), d_data_path(base + ".sigmf-data"),
          d_meta_path(base + ".sigmf-meta"), d_center_freq(center_freq),
          d_data(open_partial(d_data_path, "wbe"))
    {
        d_meta = {{"global", std::move(global)},
                  {"captures", {{{"core:sample_start", 0}}}},
                  {"annotations", json::array()}};
        if (center_freq)
            d_meta["captures"][0]["core:frequency"] = *center_freq;
    }
    ~sigmf_sink() override
    {
        if (d_data)
            remove_partials();
    }

    void discard() override { d_discarded = true; }

    // Another block may fail in its start() before ours is called.
    bool check_topology(int /*ninputs*/, int /*noutputs*/) override
    {
        d_failures_at_start = failures_so_far();
        return true;
    }

    bool start() override
    {
        // A flowgraph that is locked, or run again, carries on with the same recording.
        if (!d_data && !d_discarded)
            guarded([&] {
                fs::rename(d_data_path, partial(d_data_path));
                fs::remove(d_meta_path);
                d_data = open_partial(d_data_path, "abe");
            });
        return true;
    }

    bool stop() override
    {
        d_discarded = d_discarded || failures_so_far() != d_failures_at_start;
        if (!d_discarded)
            guarded([&] { publish(); });
        if (d_discarded)
            remove_partials();
        return true;
    }

    int work(int noutput_items, gr_vector_const_void_star& input_items,
             gr_vector_void_star& /*outputs*/) override
    {
        if (!d_discarded)
            guarded([&] {
                write(d_data, d_data_path, input_items[0],
                      size_t(noutput_items) * input_signature()->sizeof_stream_item(0));
                std::vector<tag_t> tags;
                get_tags_in_window(tags, 0, 0, noutput_items);
                for (const tag_t& tag : tags)
                    note(tag, d_samples + (tag.offset - nitems_read(0)));
                d_samples += noutput_items;
            });
        return d_discarded ? WORK_DONE : noutput_items;
    }

private:
    template <class Action>
    void guarded(Action action)
    {
        try {
            action();
        } catch (const std::exception&) {
            record_failure(alias());
            d_discarded = true;
        }
    }

    json& capture_at(uint64_t sample)
    {
        json& captures = d_meta["captures"];
        if (captures.back()["core:sample_start"] != sample) {
            captures.push_back(json(captures.back()));
            captures.back()["core:sample_start"] = sample;
            captures.back().erase("core:datetime");
        }
        return captures.back();
    }

    void note(const tag_t& tag, uint64_t sample)
    {
        const std::string key = pmt::write_string(tag.key);
        const std::string datetime = key == "rx_time" ? datetime_of(tag.value) : "";
        if (key == "rx_freq" && is_real_number(tag.value)) {
            // A given centre, such as a channel's, keeps its distance from the radio's.
            const double tuned = pmt::to_double(tag.value);
            if (!d_shift)
                d_shift = d_center_freq.value_or(tuned) - tuned;
            capture_at(sample)["core:frequency"] = tuned + *d_shift;
        } else if (key == "rx_rate" && is_real_number(tag.value) && sample == 0) {
            d_meta["global"].emplace("core:sample_rate", pmt::to_double(tag.value));
        } else if (!datetime.empty()) {
            capture_at(sample)["core:datetime"] = datetime;
        } else {
            d_meta["annotations"].push_back({{"core:sample_start", sample},
                                             {"core:sample_count", 1},
                                             {"core:label", key},
                                             {"core:comment", pmt::write_string(tag.value)}});
        }
    }

    void publish()
    {
        close(d_data, d_data_path);
        file_handle meta = open_partial(d_meta_path, "we");
        const std::string contents =
            d_meta.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
        write(meta, d_meta_path, contents.data(), contents.size());
        close(meta, d_meta_path);
        fs::rename(partial(d_data_path), d_data_path);
        fs::rename(partial(d_meta_path), d_meta_path);
    }

    void remove_partials()
    {
        d_data.reset();
        std::remove(partial(d_data_path).c_str());
        std::remove(partial(d_meta_path).c_str());
    }

    std::string d_data_path, d_meta_path;
    std::optional<double> d_center_freq, d_shift;
    file_handle d_data;
    json d_meta;
    uint64_t d_samples = 0, d_failures_at_start = 0;
    std::atomic<bool> d_discarded{false};
};

} // namespace

recording_sink::recording_sink(int item_bytes)
    : sync_block("recording_sink", io_signature::make(1, 1, item_bytes),
                 io_signature::make(0, 0, 0))
{
}

recording_sink::sptr recording_sink::make(const std::string& path, double sample_rate,
                                          std::optional<double> center_freq,
                                          const std::string& dtype, int64_t vlen, bool overwrite,
                                          const std::string& description)
{
    const checks check("recording_sink");
    check.real_range("sample_rate", sample_rate, 0, 1e18);
    check.finite("center_freq", center_freq.value_or(0));
    check.range("vlen", vlen, 1, max_vlen);
    const sample_type type = sample_type::named(check.sample_name("dtype", dtype));
    const std::string base = without_extension(path);
    check.that(fs::path(base).has_filename(), "path", '"' + path + '"', "a file's name");
    for (const char* extension : {".sigmf-data", ".sigmf-meta"})
        if (std::error_code unknown; !overwrite && fs::exists(base + extension, unknown))
            throw std::invalid_argument(
                text("recording_sink: ", base, extension, " exists; set overwrite to replace it"));

    json global{{"core:datatype", dtype + (type.bits > 8 ? "_le" : "")},
                {"core:version", "1.0.0"},
                {"core:recorder", "gr-gpudsp"},
                {"core:num_channels", vlen}};
    if (sample_rate > 0)
        global["core:sample_rate"] = sample_rate;
    if (!description.empty())
        global["core:description"] = description;
    return gnuradio::make_block_sptr<sigmf_sink>(base, int(type.bytes() * vlen), std::move(global),
                                                 center_freq);
}

} // namespace gr::gpudsp
