#pragma once

#include "io/sigmf/metadata_file.h"

#include <gnuradio/gpudsp/op.h>

#include <map>
#include <optional>

namespace gr::gpudsp {

/// Seconds since 1970, in two parts so that nanoseconds survive.
struct utc_time {
    int64_t seconds;
    double fraction;

    utc_time plus(double more_seconds) const;
};

/// Writes a SigMF pair. Until finish(), both files' names end in ".partial", and whatever has been
/// written can be read, whenever and however the writing ends.
class GPUDSP_API sigmf_writer {
public:
    struct capture {
        int64_t sample;
        std::optional<double> frequency;
        std::optional<utc_time> time;
    };

    /// `base` is the path without an extension. An empty `description` is left out.
    sigmf_writer(std::string base, sample_type type, int64_t channels, std::string description);

    /// A file that writing `base` would replace; empty if there is none.
    static std::string existing_file(const std::string& base);

    /// Begins the recording, or carries on with it after finish() or abandon(). Throws if another
    /// writer has it.
    void open();
    /// 0 leaves it out.
    void set_rate(double sample_rate);
    /// In order of their samples. One at the last one's sample replaces it.
    void add_capture(const capture& added);
    /// In order of their samples. `fields` is a JSON object on one line, without core:sample_start.
    /// Its extensions get declared, as its own core:extensions says if it has that field.
    void add_annotation(int64_t sample, const std::string& fields);
    /// What was added before reaches the disk first.
    void write(const void* data, int64_t samples);

    /// Gives the files their names.
    void finish();
    /// Leaves the files as they are; if nothing was written since open(), as they were before it.
    void abandon() noexcept;
    /// Deletes all that it has written.
    void discard();

    int64_t channels() const { return d_channels; }
    int64_t samples() const { return d_samples; }
    bool is_open() const { return d_data.has_value(); }
    /// Whether any file is this writer's.
    bool has_files() const { return d_state != state::no_files; }
    bool is_partial() const { return d_state == state::partial; }

private:
    enum class state { no_files, partial, finished };

    void update_global();
    std::string path_of(const char* extension, state in) const;
    void rename(const char* extension, state from, state to) const;

    std::string d_base, d_description;
    sample_type d_type;
    int64_t d_channels;
    double d_rate = 0;
    std::map<std::string, std::string> d_extension_versions;
    metadata_file d_metadata;
    std::optional<output_file> d_data;
    state d_state = state::no_files, d_state_before_open = state::no_files;
    int64_t d_samples = 0, d_samples_before_open = 0, d_last_capture = 0;
};

} // namespace gr::gpudsp
