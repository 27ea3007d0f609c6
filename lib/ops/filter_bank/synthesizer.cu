#include "ops/filter_bank/synthesizer.h"

#include "core/history.h"
#include "fft/fft_engine.h"
#include "ops/filter_bank/filter_design.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

struct interpolated {
    stream_view<cf32> frames; ///< the inverse FFTs of the input
    const float* taps;
    detail::divider channels;
    int64_t interpolation, depth, rotation;

    GPUDSP_HD cf32 operator()(int64_t frame, int64_t phase) const
    {
        const int64_t position = frame * interpolation + phase + rotation;
        const int64_t column = position - channels.quotient(position) * channels.by();
        const cf32* in = frames.from((frame - depth + 1) * channels.by() + column);
        const float* tap = taps + (depth - 1) * interpolation + phase;
        cf32 sum{};
        for (int j = 0; j < int(depth); j++)
            sum = multiply_add(tap[-j * interpolation], in[j * channels.by()], sum);
        return sum;
    }
};

class synthesizer final : public op {
public:
    synthesizer(const op_shape& shape, std::vector<float> taps, const std::string& device)
        : op(shape, device), d_channels(shape.inputs[0].dims[0]), d_lag(int64_t(taps.size()) - 1),
          d_depth(divide_up(d_lag + 1, shape.frame_out)),
          d_history(*this, (d_depth - 1) * d_channels, (d_depth - 1) * d_channels),
          d_fft(this->device(), queue(), {d_channels})
    {
        taps.resize(d_depth * shape.frame_out);
        for (float& tap : taps)
            tap *= float(shape.frame_out);
        d_taps.assign(*this, taps);
        d_fft.prepare();
    }

private:
    void on_restart() override { d_history.clear(); }
    void process(const op_call& call) override
    {
        const int64_t interpolation = shape().frame_out;
        in_pieces(call.items, scratch_items<cf32>(device(), d_channels),
                  [&](int64_t first, int64_t count) {
                      cf32* frames = d_frames.reserve(device(), count * d_channels);
                      d_fft.run({call.in<cf32>() + first * d_channels, frames, count, false});
                      const int64_t rotation =
                          ((call.first + first) * interpolation + d_channels - d_lag % d_channels) %
                          d_channels;
                      generate(queue(), call.out<cf32>() + first * interpolation, count,
                               interpolation,
                               interpolated{d_history.before(frames, count * d_channels),
                                            d_taps.get(), detail::divider(d_channels),
                                            interpolation, d_depth, rotation});
                      d_history.advance();
                  });
    }

    int64_t d_channels, d_lag, d_depth;
    history<cf32> d_history;
    array_fft<float> d_fft;
    device_array<float> d_taps;
    device_array<cf32> d_frames;
};

} // namespace

std::unique_ptr<op> make_synthesizer(int64_t channels, const std::vector<float>& given,
                                     int64_t decimation, const std::string& device)
{
    const checks check("synthesizer");
    check.range("channels", channels, 1, max_channels);
    check.range("decimation", decimation, 1, channels);
    if (!given.empty())
        check.values("taps", given, decimation, max_taps);
    const std::vector<float> taps = given.empty() ? synthesis_filter(channels, decimation) : given;
    op_shape shape{"synthesizer", {port("cf32", {channels})}, {port("cf32")}};
    shape.frame_out = decimation;
    shape.delay = int64_t(taps.size()) - decimation;
    return std::make_unique<synthesizer>(shape, taps, device);
}

} // namespace gr::gpudsp
