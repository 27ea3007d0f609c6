#pragma once

#include <gnuradio/gpudsp/recording_layout.h>

#include <atomic>
#include <memory>
#include <optional>

namespace gr::gpudsp {

/// The sample bytes of a recording, as one run of interleaved channels without headers.
class sample_file {
public:
    explicit sample_file(const recording_layout& layout);

    /// A pipe has no size, and is read in order by one thread.
    bool is_pipe() const { return d_is_pipe; }
    int64_t bytes() const;
    /// When it was last written to, in nanoseconds.
    int64_t modified() const;
    const std::string& path() const { return d_path; }

    /// The file has heaps of `samples` from each of its `channels` in turn. From now on it gives
    /// `count` of the channels, from `first`.
    struct heaps {
        int64_t samples, sample_bytes, channels, first, count;
    };
    void interleave(const heaps& stored) { d_heaps = stored; }
    /// From now on the file gives `kept` of every `bytes`, from `first`.
    struct narrowing {
        int64_t bytes, first, kept;
    };
    void narrow(const narrowing& how) { d_narrowing = how; }

    /// Reads whole samples of every channel. Safe from several threads at once.
    void read_at(int64_t position, char* to, int64_t bytes) const;

    /// Waits for one `unit` of a pipe, then returns as many whole ones as have come. 0 means its
    /// end, or that `cancelled` was set.
    int64_t read_next(char* to, int64_t max_bytes, int64_t unit,
                      const std::atomic<bool>& cancelled);
    /// Makes read_next() pass over this many more bytes first.
    void skip(int64_t bytes) { d_to_skip += bytes; }
    /// Makes a pipe end with what it holds now. Safe from any thread.
    void end_pipe() { *d_is_ending = true; }

private:
    void read_stored(int64_t position, char* to, int64_t bytes) const;
    void read_heaps(const heaps& stored, int64_t position, char* to, int64_t bytes) const;
    void read_narrowed(const narrowing& how, int64_t position, char* to, int64_t bytes) const;
    void look_for_header(const char* read, int64_t bytes);
    int64_t read_some(char* to, int64_t bytes, const std::atomic<bool>& cancelled);

    std::string d_path;
    std::shared_ptr<int> d_descriptor;
    bool d_is_pipe = false, d_ended = false;
    std::vector<recording_layout::extent> d_extents;
    std::vector<int64_t> d_starts{0};
    std::optional<heaps> d_heaps;
    std::optional<narrowing> d_narrowing;
    int64_t d_to_skip = 0;
    std::optional<std::string> d_first_bytes; ///< of a pipe, while they may yet show a header
    std::vector<char> d_partial;
    std::unique_ptr<std::atomic<bool>> d_is_ending = std::make_unique<std::atomic<bool>>(false);
    std::optional<int64_t> d_bytes_before_end;
};

} // namespace gr::gpudsp
