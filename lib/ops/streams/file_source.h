#pragma once

#include "io/files/file_feed.h"

namespace gr::gpudsp {

/// A file's items as they are stored.
class file_source_op final : public op {
public:
    file_source_op(const std::string& name, int64_t itemsize, const std::string& path, bool repeat,
                   int64_t offset, int64_t length, const std::string& device);

    /// A `length` of 0 reads to the end. If it throws, the old file stays open.
    void open(const std::string& path, bool repeat, int64_t offset, int64_t length);
    void close() { d_feed.reset(); }
    /// `whence` is as for fseek(), but from the end `item` counts backwards.
    bool seek(int64_t item, int whence);
    /// An empty key means no tags.
    void set_begin_tag(const std::string& key) { d_begin_key = key; }

private:
    bool finished() const override { return d_feed && d_feed->has_ended(); }
    bool is_live() const override { return d_feed && d_feed->file().is_pipe(); }
    void on_reset() override;
    int64_t items_left() const override;
    void conclude() override { read_afresh(); }
    int64_t ready(int64_t wanted) override;
    /// Forgets what was read ahead, since the file may have changed.
    void read_afresh();
    void process(const op_call& call) override;
    void tag_beginnings(int64_t items);

    std::unique_ptr<file_feed> d_feed;
    std::string d_begin_key;
    int64_t d_offset = 0, d_tagged_repeats = 0;
    bool d_repeats = false, d_owes_tag = false;
    int64_t d_modified = 0; ///< the file's time when reading began
    std::chrono::steady_clock::time_point d_next_look;
};

} // namespace gr::gpudsp
