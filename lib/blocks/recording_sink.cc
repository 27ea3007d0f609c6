#include <gnuradio/gpudsp/recording.h>

#include "blocks/partial_file.h"
#include "blocks/sigmf_metadata.h"
#include "device/notify.h"
#include "ops/checks.h"
#include "runtime/failures.h"
#include "runtime/graph.h"

#include <filesystem>

namespace gr::gpudsp {
namespace {

namespace fs = std::filesystem;

std::string without_extension(const std::string& path)
{
    const std::string extension = fs::path(path).extension();
    const bool is_sigmf =
        extension == ".sigmf-meta" || extension == ".sigmf-data" || extension == ".sigmf";
    return path.substr(0, path.size() - (is_sigmf ? extension.size() : 0));
}

/// A partial file that no sink has open is all that is left of a run that was killed.
void require_absent(const std::string& base)
{
    const std::string data = base + ".sigmf-data";
    for (const std::string& path : {data, base + ".sigmf-meta", partial_file::name_for(data)})
        if (std::error_code unknown; fs::exists(path, unknown))
            throw std::invalid_argument(
                text("recording_sink: ", path, " exists; set overwrite to replace it"));
}

class sigmf_sink final : public recording_sink {
public:
    sigmf_sink(std::string base, int item_bytes, sigmf_metadata meta, bool overwrite)
        : recording_sink(item_bytes), d_base(std::move(base)),
          d_overwrite(overwrite), d_published{std::move(meta), 0}, d_written(d_published)
    {
    }

    void discard() override
    {
        const std::lock_guard lock(d_mutex);
        d_discarded = true;
        d_data.reset();
        if (std::exchange(d_has_published, false))
            for (const char* extension : {".sigmf-meta", ".sigmf-data"})
                std::remove((d_base + extension).c_str());
    }

    // Another block may fail in its start() before ours is called.
    bool check_topology(int /*ninputs*/, int /*noutputs*/) override
    {
        const std::lock_guard lock(d_mutex);
        d_failures_at_start = failures_so_far();
        d_failed = false;
        return true;
    }

    bool start() override
    {
        // A flowgraph that is locked, or run again, carries on with the same recording.
        guarded([&] {
            if (!d_overwrite && !d_has_published)
                require_absent(d_base);
            d_written = d_published;
            d_data.emplace(d_base + ".sigmf-data", d_published.samples * item_bytes());
        });
        return true;
    }

    bool stop() override
    {
        guarded([&] {
            if (failures_so_far() == d_failures_at_start ||
                !failed_since(d_failures_at_start, joined_to(*this)))
                publish();
            d_data.reset();
        });
        return true;
    }

    int work(int noutput_items, gr_vector_const_void_star& input_items,
             gr_vector_void_star& /*outputs*/) override
    {
        const bool written = guarded([&] {
            d_data->write(input_items[0], noutput_items * item_bytes());
            std::vector<tag_t> tags;
            get_tags_in_window(tags, 0, 0, noutput_items);
            for (const tag_t& tag : tags)
                note(tag, d_written.samples + (tag.offset - nitems_read(0)));
            d_written.samples += noutput_items;
        });
        return written ? noutput_items : WORK_DONE;
    }

private:
    struct recording {
        sigmf_metadata meta;
        int64_t samples;
    };

    int64_t item_bytes() const { return input_signature()->sizeof_stream_item(0); }

    /// Returns whether the run goes on.
    template <class Action>
    bool guarded(Action action)
    {
        const std::lock_guard lock(d_mutex);
        try {
            if (!d_discarded && !d_failed)
                action();
        } catch (const std::exception&) {
            record_failure(alias());
            d_failed = true;
            d_data.reset();
        }
        return !d_discarded && !d_failed;
    }

    void note(const tag_t& tag, uint64_t sample)
    {
        const std::string key = pmt::write_string(tag.key);
        if (sample > 0 || !is_real_number(tag.value) || (key != "rx_rate" && key != "rx_freq"))
            return d_written.meta.note(sample, key, tag.value);
        // Blocks pass these tags on unchanged, whatever they do to the band.
        const auto change = rate_change_from(pmt::write_string(tag.srcid), *this);
        if (key == "rx_freq") {
            if (!d_written.meta.has_given_center() && (!change || change->out != change->in))
                notify(alias() + " takes the source's frequency; if the band has been moved since, "
                                 "give center_freq");
            d_written.meta.note(sample, key, tag.value);
        } else if (!d_written.meta.has_rate()) {
            if (change)
                d_written.meta.set_rate(pmt::to_double(tag.value) * change->out / change->in);
            else
                notify(alias() + " cannot tell its rate from the rx_rate tag; give sample_rate");
        }
    }

    void publish()
    {
        d_data->flush();
        partial_file meta(d_base + ".sigmf-meta");
        const std::string contents = d_written.meta.contents();
        meta.write(contents.data(), contents.size());
        meta.flush();
        d_data->publish();
        meta.publish();
        d_published = d_written;
        d_has_published = true;
    }

    std::mutex d_mutex; // discard() comes from another thread
    std::string d_base;
    bool d_overwrite;
    bool d_has_published = false, d_failed = false, d_discarded = false;
    recording d_published, d_written;
    std::optional<partial_file> d_data;
    uint64_t d_failures_at_start = 0;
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
    check.that(fs::path(without_extension(path)).has_filename(), "path", '"' + path + '"',
               "a file's name");
    const std::string base = fs::absolute(without_extension(path)); // the program may change folder
    if (!overwrite)
        require_absent(base);
    partial_file::require_writable(base + ".sigmf-data");
    return gnuradio::make_block_sptr<sigmf_sink>(
        base, int(type.bytes() * vlen),
        sigmf_metadata(type, vlen, sample_rate, center_freq, description), overwrite);
}

} // namespace gr::gpudsp
