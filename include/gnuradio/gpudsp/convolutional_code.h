#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gr::gpudsp {

/// The arguments of gr::fec::code::cc_encoder and cc_decoder.
struct convolutional_code {
    /// In the order of cc_mode_t.
    enum class framing { streaming, terminated, truncated, tailbiting };

    int64_t frame_size = 2048; ///< in bits before coding
    int64_t k = 7;             ///< the constraint length
    int64_t rate = 2;          ///< coded bits for each bit
    /// Bit 0 is the newest bit's tap. A negative one inverts its output.
    std::vector<int64_t> polys = {79, 109};
    int64_t start_state = 0;
    int64_t end_state = -1; ///< of a terminated frame, for the decoder; -1 takes the likeliest
    framing mode = framing::streaming;
    bool padded = false; ///< whether a terminated frame's tail is filled up to whole bytes
    /// Of the tag that the decoder puts between frames.
    std::string tag_key = "cc_decoder";
};

} // namespace gr::gpudsp
