// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// Changes the sample type, scaling integers to -1 to 1 and saturating.
/// A type is c for complex or r for real, then f32, f64, i8, i16, i32, u8, u16 or u32. Sending
/// integers to the GPU and converting there spares the bus.
class GPUDSP_API convert : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<convert>;
    static sptr make(
        const std::string& source, const std::string& target = "cf32", int64_t vlen = 1,
        const std::string& device = "");
};

/// Reads a file's items with several threads, and uploads them as they are stored. `offset` and
/// `len` count items, and a `len` of 0 reads to the end.
class GPUDSP_API file_source : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<file_source>;
    static sptr make(
        int64_t itemsize, const std::string& filename, bool repeat = false, int64_t offset = 0,
        int64_t len = 0, const std::string& device = "");
    /// Returns false for a place outside the file.
    bool seek(int64_t seek_point, int whence);
    void open(const std::string& filename, bool repeat, int64_t offset = 0, int64_t len = 0);
    void close();
    /// The key of a tag at the start of each pass, whose value counts the repeats.
    void set_begin_tag(const std::string& val);
};

/// Writes items to a file as they are, and downloads the next ones meanwhile.
class GPUDSP_API file_sink : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<file_sink>;
    static sptr make(
        int64_t itemsize, const std::string& filename, bool append = false,
        const std::string& device = "");
    /// If it returns false, the old file stays open.
    bool open(const std::string& filename);
    /// Items are dropped until the next open().
    void close();
    /// It never buffers, so this changes nothing.
    void set_unbuffered(bool unbuffered) const;
    /// Does nothing.
    void do_update() const;
};

/// Groups items into vectors. Between blocks on one GPU it copies nothing.
class GPUDSP_API stream_to_vector : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<stream_to_vector>;
    static sptr make(int64_t itemsize, int64_t nitems_per_block, const std::string& device = "");
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);
};

/// Splits vectors into items. Between blocks on one GPU it copies nothing.
class GPUDSP_API vector_to_stream : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<vector_to_stream>;
    static sptr make(int64_t itemsize, int64_t nitems_per_block, const std::string& device = "");
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

/// Passes `nitems` items and ends the flowgraph; reset() lets as many through again.
class GPUDSP_API head : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<head>;
    static sptr make(int64_t sizeof_stream_item, int64_t nitems, const std::string& device = "");
    void set_length(int64_t nitems);
};

/// Discards the items of any number of inputs, without downloading them.
class GPUDSP_API null_sink : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<null_sink>;
    static sptr make(int64_t sizeof_stream_item, const std::string& device = "");
};

/// Puts `delay` zero items before each of its streams. With a list of delays, an item is that many
/// equal lanes, and each has its own.
class GPUDSP_API delay : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<delay>;
    static sptr make(int64_t itemsize, int64_t delay, const std::string& device = "");
    void set_dly(int64_t d);
    /// Of several lanes, the longest.
    int64_t dly();
    /// In Python, the constructor and set_dly() take such a list too.
    void set_lane_delays(const std::vector<int64_t>& delays);
    /// The input items that one output depends on.
    int64_t history();
};

/// Drops the first `nitems_to_skip` items.
class GPUDSP_API skiphead : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<skiphead>;
    static sptr make(int64_t itemsize, int64_t nitems_to_skip, const std::string& device = "");
};

/// Keeps the last of every `n` items.
class GPUDSP_API keep_one_in_n : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<keep_one_in_n>;
    static sptr make(int64_t itemsize, int64_t n, const std::string& device = "");
    void set_n(int64_t n);
};

/// Keeps `m` of every `n` items, from `offset` on.
class GPUDSP_API keep_m_in_n : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<keep_m_in_n>;
    static sptr make(
        int64_t itemsize, int64_t m, int64_t n, int64_t offset, const std::string& device = "");
    void set_m(int64_t m);
    void set_n(int64_t n);
    void set_offset(int64_t offset);
};

/// Gives each item `repeat` times.
class GPUDSP_API repeat : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<repeat>;
    static sptr make(int64_t itemsize, int64_t repeat, const std::string& device = "");
    void set_interpolation(int64_t interp);
    int64_t interpolation();

private:
    int64_t d_repeat{};
};

/// Takes `blocksize` items from each input in turn.
class GPUDSP_API interleave : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<interleave>;
    static sptr make(int64_t itemsize, int64_t blocksize = 1, const std::string& device = "");
};

/// Gives `blocksize` items to each output in turn.
class GPUDSP_API deinterleave : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<deinterleave>;
    static sptr make(int64_t itemsize, int64_t blocksize = 1, const std::string& device = "");
};

/// Gives an item to each output in turn.
class GPUDSP_API stream_to_streams : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<stream_to_streams>;
    static sptr make(int64_t itemsize, int64_t nstreams, const std::string& device = "");
    int64_t decimation() const;
    /// Refuses any other.
    void set_decimation(int64_t decimation);
};

/// Takes an item from each input in turn.
class GPUDSP_API streams_to_stream : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<streams_to_stream>;
    static sptr make(int64_t itemsize, int64_t nstreams, const std::string& device = "");
    int64_t interpolation() const;
    /// Refuses any other.
    void set_interpolation(int64_t interpolation);
};

/// Gives each lane of a vector its own stream.
class GPUDSP_API vector_to_streams : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<vector_to_streams>;
    static sptr make(int64_t itemsize, int64_t nstreams, const std::string& device = "");
};

/// Makes each input a lane of a vector.
class GPUDSP_API streams_to_vector : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<streams_to_vector>;
    static sptr make(int64_t itemsize, int64_t nstreams, const std::string& device = "");
};

/// Tags every `packet_len`th item with that length.
class GPUDSP_API stream_to_tagged_stream : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<stream_to_tagged_stream>;
    static sptr make(
        int64_t itemsize, int64_t vlen, int64_t packet_len, const std::string& len_tag_key,
        const std::string& device = "");
    void set_packet_len(int64_t packet_len);
    /// Sets the tags' value, where set_packet_len() sets their spacing.
    void set_packet_len_pmt(int64_t packet_len);
};

/// Plays samples from the device's memory; reset() rewinds it.
class GPUDSP_API vector_source : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<vector_source>;
    /// `data` is `samples` samples of type `dtype` in host memory, and is copied.
    static sptr make(const void* data, int64_t samples, bool repeat = false, int64_t vlen = 1,
                     const std::string& dtype = "cf32", const std::string& device = "");
};

} // namespace gr::gpudsp
