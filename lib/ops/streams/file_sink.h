#pragma once

#include "core/stream_observer.h"

#include <gnuradio/gpudsp/op.h>

#include <atomic>

namespace gr::gpudsp {

/// Writes items as they are. It holds none back: what a call has taken is in the file.
class file_sink_op final : public op, public stream_observer {
public:
    file_sink_op(const std::string& name, int64_t itemsize, const std::string& path, bool appends,
                 const std::string& device);
    ~file_sink_op() override { close(); }

    /// If it throws, the old file stays open.
    void open(const std::string& path);
    /// Until the next open(), items are dropped.
    void close();
    /// Goes on where `descriptor` is, through a duplicate of it. Errors name `shown_path`.
    void write_to(int descriptor, const std::string& shown_path);

private:
    bool observes_its_input() const override { return d_is_heard; }
    int64_t ready(int64_t wanted) override;
    void process(const op_call& call) override;
    void take_over(int descriptor, const std::string& shown_path);
    void download_and_write(const char* items, int64_t bytes);
    void write(const char* data, int64_t bytes) const;

    bool d_appends;
    int d_descriptor = -1;
    std::string d_path;
    std::atomic<bool> d_is_heard{false};
    memory d_pieces; ///< two, in pinned memory
};

/// Whether it is a regular file or /dev/null, and so neither a pipe nor a device.
bool is_unheard(int descriptor);

} // namespace gr::gpudsp
