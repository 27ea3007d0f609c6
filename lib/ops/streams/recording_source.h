#pragma once

#include <gnuradio/gpudsp/op.h>
#include <gnuradio/gpudsp/recording_layout.h>

namespace gr::gpudsp {

class recording_source_op : public op {
public:
    using op::op;
    /// A `channel` below 0 gives every channel a port. A `length` of 0 reads to the end.
    static std::unique_ptr<recording_source_op> make(const recording_layout& layout, bool repeat,
                                                     int64_t offset, int64_t length, int channel,
                                                     const std::string& dtype,
                                                     const std::string& device);
    /// The samples given since construction or reset().
    virtual int64_t position() const = 0;
    /// The samples in one pass, or -1 for a pipe.
    virtual int64_t samples() const = 0;
    /// Makes a pipe end with what it holds now. Safe from any thread.
    virtual void end_pipe() = 0;
};

} // namespace gr::gpudsp
