#pragma once

#include <gnuradio/gpudsp/block.h>

namespace gr::gpudsp {

/// Changes the sample type, scaling integers to -1 to 1 and saturating.
class GPUDSP_API convert : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<convert>;
    static sptr make(const std::string& source, const std::string& target = "cf32",
                     int64_t vlen = 1, const std::string& device = "");
};

class GPUDSP_API stream_to_vector : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<stream_to_vector>;
    static sptr make(int64_t itemsize, int64_t nitems_per_block, const std::string& device = "");
};

class GPUDSP_API vector_to_stream : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<vector_to_stream>;
    static sptr make(int64_t itemsize, int64_t nitems_per_block, const std::string& device = "");
};

/// Passes `nitems` items and ends the flowgraph; reset() lets as many through again.
class GPUDSP_API head : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<head>;
    static sptr make(int64_t sizeof_stream_item, int64_t nitems, const std::string& device = "");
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

/// Discards items without downloading them.
class GPUDSP_API null_sink : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<null_sink>;
    static sptr make(int64_t sizeof_stream_item, const std::string& device = "");
};

} // namespace gr::gpudsp
