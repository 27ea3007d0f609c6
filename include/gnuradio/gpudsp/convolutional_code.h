#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace gr::gpudsp {

/// Holds a streaming code's register between runs, as GNU Radio's coder objects do. Bit 0 is the
/// newest. A decoder's is -1 while it is unknown.
class state_keeper {
public:
    virtual ~state_keeper() = default;
    virtual int64_t state() = 0;
    virtual void set_state(int64_t state) = 0;
};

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
    /// If there is one, a block begins each run in its state, and leaves the last state there.
    std::shared_ptr<state_keeper> keeper = {};
};

} // namespace gr::gpudsp
