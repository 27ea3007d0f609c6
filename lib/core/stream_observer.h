#pragma once

namespace gr::gpudsp {

/// An op that waits for something outside the flowgraph, such as a clock or a file.
class stream_observer {
public:
    virtual ~stream_observer() = default;
    /// Whether a program could tell, through this op, how late the samples reach it. Any thread may
    /// ask.
    virtual bool observes_its_input() const = 0;
};

} // namespace gr::gpudsp
