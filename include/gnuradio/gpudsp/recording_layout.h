#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gr::gpudsp {

/// Where a recording's samples lie in its file, and what they are.
struct recording_layout {
    struct extent {
        int64_t offset, bytes;
    };
    struct tag {
        int64_t sample;
        std::string key;
        double value; ///< NaN if it is unknown from here on
    };
    /// A sample's time, in seconds since 1970. Below 0, it is unknown from here on.
    struct timestamp {
        int64_t sample, seconds;
        double fraction;
    };
    struct annotation {
        int64_t sample;
        std::string fields; ///< a JSON object of SigMF's fields, without core:sample_start
    };

    std::string path;            ///< "-" for standard input
    std::string format = "cf32"; ///< a sample type, "ci24" or "ri24"
    bool big_endian = false;
    int channels = 1; ///< interleaved
    /// Read in order; none means the whole file. Of a pipe's, only the first offset counts.
    std::vector<extent> extents;
    std::vector<tag> tags;
    std::vector<timestamp> times;
    std::vector<annotation> annotations;
    bool conjugate = false; ///< for the complex samples of a lower sideband
    /// How many samples of one channel lie together, before the next channel's.
    int heap_samples = 1;
    /// If not 0, each integer takes this many bytes, of which `format` reads the most significant.
    int integer_bytes = 0;
    /// What each channel adds to the rx_freq tags; none means 0.
    std::vector<double> channel_offsets;
};

} // namespace gr::gpudsp
