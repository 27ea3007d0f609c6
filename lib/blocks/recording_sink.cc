#include <gnuradio/gpudsp/recording.h>

#include "blocks/capture_log.h"
#include "core/checks.h"
#include "runtime/adapter/failures.h"
#include "runtime/plan/run_plan.h"

#include <unistd.h>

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

void require_absent(const std::string& base)
{
    if (const std::string path = sigmf_writer::existing_file(base); !path.empty())
        throw std::invalid_argument(
            text("recording_sink: ", path, " exists; set overwrite to replace it"));
}

struct sink_settings {
    std::string base, description;
    sample_type type;
    int64_t vlen;
    double sample_rate;
    std::optional<double> center_freq;
    bool overwrite;
};

class sigmf_sink final : public recording_sink, public recorder {
public:
    explicit sigmf_sink(const sink_settings& settings)
        : recording_sink(int(settings.type.bytes() * settings.vlen)), d_settings(settings),
          d_writer(settings.base, settings.type, settings.vlen, settings.description),
          d_log(d_writer, settings.sample_rate, settings.center_freq)
    {
    }

    void discard() override
    {
        const std::lock_guard lock(d_mutex);
        d_discarded = true;
        d_writer.discard();
    }

    void cut_short() override { d_is_cut_short = true; }

    bool start() override
    {
        d_failed = d_is_cut_short = false;
        // A flowgraph that is locked, or run again, carries on with the same recording.
        guarded([&] {
            d_plan = run_plan::join(*this);
            if (d_discarded)
                return;
            if (!d_settings.overwrite && !d_writer.has_files())
                require_absent(d_settings.base);
            d_writer.open();
            d_log.begin_run(d_plan->graph().node_of(*this), [this](const std::string& advice) {
                d_plan->advise_once(*this, advice);
            });
        });
        return true;
    }

    bool stop() override
    {
        guarded([&] {
            d_log.end_run();
            if (d_writer.is_open() && !d_is_cut_short && !d_plan->status().failed)
                d_writer.finish();
            abandon();
        });
        d_plan.reset();
        return true;
    }

    int work(int noutput_items, gr_vector_const_void_star& input_items,
             gr_vector_void_star& /*outputs*/) override
    {
        bool written = false;
        guarded([&] {
            if (!d_writer.is_open() || d_plan->status().has_bad_samples)
                return;
            std::vector<tag_t> tags;
            get_tags_in_window(tags, 0, 0, noutput_items);
            d_log.note(tags);
            d_writer.write(input_items[0], noutput_items);
            written = true;
        });
        return written ? noutput_items : WORK_DONE;
    }

private:
    void abandon()
    {
        const bool was_open = d_writer.is_open();
        d_writer.abandon();
        if (was_open && d_writer.is_partial())
            d_plan->advise_once(*this,
                                "was cut short; its samples so far are in its .partial files");
    }

    template <class Action>
    void guarded(Action action)
    {
        const std::lock_guard lock(d_mutex);
        try {
            action();
        } catch (const std::exception&) {
            if (d_plan)
                d_plan->status().failed = true;
            if (!std::exchange(d_failed, true))
                record_failure(*this);
            abandon();
        }
    }

    std::mutex d_mutex; // discard() comes from another thread
    sink_settings d_settings;
    sigmf_writer d_writer;
    capture_log d_log;
    std::shared_ptr<run_plan> d_plan;
    bool d_failed = false, d_discarded = false;
    std::atomic<bool> d_is_cut_short{false};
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
    require_written(access(fs::path(base).parent_path().c_str(), W_OK) == 0, base + ".sigmf-data");
    return gnuradio::make_block_sptr<sigmf_sink>(
        sink_settings{base, description, type, vlen, sample_rate, center_freq, overwrite});
}

} // namespace gr::gpudsp
