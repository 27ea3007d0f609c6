#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

std::unique_ptr<op> make_synthesizer(int64_t channels, const std::vector<float>& taps,
                                     int64_t decimation, const std::string& device);

/// The stock synthesizer, which has a port for each channel.
class polyphase_synthesizer : public op {
public:
    using op::op;
    /// With `is_oversampled` there are twice as many bins as `channels`, half as far apart.
    static std::unique_ptr<polyphase_synthesizer> make(int64_t channels,
                                                       const std::vector<float>& taps,
                                                       bool is_oversampled,
                                                       const std::string& device);
    /// Also clears the history.
    virtual void set_taps(const std::vector<float>& taps) = 0;
    virtual std::vector<std::vector<float>> taps_by_bin() const = 0;
    /// The bin of each input. An empty map changes nothing, and inputs beyond it are left out.
    virtual void set_channel_map(const std::vector<int64_t>& map) = 0;
    virtual std::vector<int64_t> channel_map() const = 0;
};

} // namespace gr::gpudsp
