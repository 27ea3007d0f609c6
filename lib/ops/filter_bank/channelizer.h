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
    /// With the stock block's ports: an optional output for each channel, and unless
    /// `single_input`, an input for each of the commutator's branches.
    static std::unique_ptr<channelizer_op> make_as_stock(int64_t channels,
                                                         const std::vector<float>& taps,
                                                         float oversample_rate, bool single_input,
                                                         const std::string& device);
    /// The channel of each output. Outputs beyond `map` keep theirs.
    virtual void set_channel_map(const std::vector<int64_t>& map) = 0;
    virtual std::vector<int64_t> channel_map() const = 0;
    /// Empty taps mean the default filter.
    virtual void set_taps(const std::vector<float>& taps) = 0;
    virtual std::vector<float> taps() const = 0;
    /// Where an output's band lies, in cycles an input sample; empty if it holds several bands
    /// that are not the whole input.
    virtual std::optional<double> offset_of(int port) const = 0;
};

} // namespace gr::gpudsp
