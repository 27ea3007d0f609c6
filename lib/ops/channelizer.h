#pragma once

#include <gnuradio/gpudsp/op.h>

#include <optional>

namespace gr::gpudsp {

class channelizer_op : public op {
public:
    using op::op;
    /// An empty `select` keeps every channel.
    static std::unique_ptr<channelizer_op> make(int64_t channels, const std::vector<float>& taps,
                                                int64_t decimation,
                                                const std::vector<int64_t>& select, bool ports,
                                                const std::string& device);
    /// Empty taps mean the default filter.
    virtual void set_taps(const std::vector<float>& taps) = 0;
    virtual std::vector<float> taps() const = 0;
    /// Where an output's band lies, in cycles an input sample; empty if it holds several bands
    /// that are not the whole input.
    virtual std::optional<double> offset_of(int port) const = 0;
};

} // namespace gr::gpudsp
