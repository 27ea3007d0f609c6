#include "ops/channelizer.h"

#include "ops/fft_engine.h"
#include "ops/fft_kernels.h"
#include "ops/filter_design.h"
#include "ops/polyphase.h"

#include <gnuradio/gpudsp/generate.h>

#include <numeric>
#include <optional>

namespace gr::gpudsp {
namespace {

struct selected {
    const cf32* all;
    const int64_t* select;
    int64_t channels;
    GPUDSP_HD cf32 operator()(int64_t frame, int64_t kept) const
    {
        return all[frame * channels + select[kept]];
    }
};

struct deal_to_ports {
    static constexpr int most = 256; // the pointers travel as a kernel's argument
    selected source;
    detail::divider frames;
    cf32* ports[most];

    GPUDSP_HD void operator()(int64_t index) const
    {
        const int64_t port = frames.quotient(index), frame = index - port * frames.by();
        ports[port][frame] = source(frame, port);
    }
};

class channelizer final : public channelizer_op {
public:
    channelizer(const op_shape& shape, int channels, const std::vector<float>& taps,
                const std::vector<int64_t>& select, const std::string& device)
        : channelizer_op(shape, device), d_channels(channels), d_decimation(int(shape.frame_in)),
          d_kept(select), d_history(*this, 0)
    {
        set_taps(taps);
        if (!select.empty())
            d_select.assign(*this, select);
        if constexpr (with_cuda)
            if (channelizer_fuses(this->device(), d_channels, d_decimation))
                d_roots = fft_roots<float>(this->device(), queue(), channels);
        if (!d_roots.get())
            d_fft.emplace(this->device(), queue(), std::vector<int64_t>{channels});
    }

    void set_taps(const std::vector<float>& given) override
    {
        checks("channelizer").values("taps", given, 0, max_taps);
        const std::vector<float> taps = given.empty() ? analysis_filter(d_channels) : given;
        constexpr int64_t group = polyphase_job::depth_group;
        const int64_t depth = divide_up(int64_t(taps.size()), d_channels * group) * group;
        std::vector<float> reversed(depth * d_channels);
        std::copy(taps.begin(), taps.end(), reversed.rbegin());
        d_history.lengthen(depth * d_channels, (depth + polyphase_job::run) * d_channels);
        d_reversed.assign(*this, reversed);
        d_depth = int(depth);
        d_taps = taps;
    }
    std::vector<float> taps() const override { return d_taps; }

    std::optional<double> offset_of(int port) const override
    {
        if (d_kept.empty())
            return 0;
        if (d_kept.size() != shape().outputs.size())
            return {};
        const int64_t channel = d_kept[port];
        return double(2 * channel < d_channels ? channel : channel - d_channels) / d_channels;
    }

private:
    void on_restart() override { d_history.clear(); }

    void process(const op_call& call) override
    {
        const stream_view<cf32> in = d_history.before(call.in<cf32>(), call.items);
        const bool direct = !d_select.get();
        const int64_t at_once = direct && device().is_cuda()
                                    ? call.produced
                                    : scratch_items<cf32>(device(), d_channels);
        in_pieces(call.produced, at_once, [&](int64_t first, int64_t frames) {
            cf32* all = direct ? call.out<cf32>() + first * d_channels
                               : d_all.reserve(device(), frames * d_channels);
            const int64_t taken = first * d_decimation;
            transform({in, d_reversed.get(), all, frames,
                       taken + d_decimation - int64_t(d_depth) * d_channels, d_channels,
                       d_decimation, d_depth, int((call.first + taken + 1) % d_channels)});
            if (!direct)
                deal(call, all, first, frames);
        });
        d_history.append(call.in<cf32>(), call.items);
    }

    void transform(const polyphase_job& job)
    {
        if (d_fft) {
            enqueue(queue(), job);
            d_fft->run({job.out, job.out, job.frames, true});
        } else if constexpr (with_cuda) {
            launch_channelizer(queue(), job, d_roots.get());
        }
    }

    void deal(const op_call& call, const cf32* all, int64_t first, int64_t frames)
    {
        if (call.outputs.size() == 1) {
            const int64_t kept = saturating_product(shape().outputs[0].dims);
            return generate(queue(), call.out<cf32>() + first * kept, frames, kept,
                            selected{all, d_select.get(), d_channels});
        }
        in_pieces(int64_t(call.outputs.size()), deal_to_ports::most,
                  [&](int64_t port, int64_t ports) {
                      deal_to_ports action{
                          {all, d_select.get() + port, d_channels}, detail::divider(frames), {}};
                      for (int64_t i = 0; i < ports; i++)
                          action.ports[i] = call.out<cf32>(port + i) + first;
                      for_each(queue(), ports * frames, action);
                  });
    }

    int d_channels, d_decimation, d_depth = 0;
    std::vector<int64_t> d_kept;
    std::vector<float> d_taps;
    history<cf32> d_history;
    std::optional<array_fft<float>> d_fft;
    device_array<float> d_reversed;
    device_array<int64_t> d_select;
    device_array<cf32> d_roots, d_all;
};

} // namespace

std::unique_ptr<channelizer_op>
channelizer_op::make(int64_t channels, const std::vector<float>& taps, int64_t decimation,
                     const std::vector<int64_t>& select, bool ports, const std::string& device)
{
    const checks check("channelizer");
    check.range("channels", channels, 1, max_channels);
    check.range("decimation", decimation, 1, channels);
    std::vector<int64_t> kept = select;
    for (int64_t& channel : kept) {
        check.range("an entry of select", channel, -channels, channels - 1);
        channel = (channel + channels) % channels;
    }
    const int64_t count = kept.empty() ? channels : int64_t(kept.size());
    op_shape shape{"channelizer", {port("cf32")}, {port("cf32", {count})}, decimation, 1};
    if (ports) {
        check.range("the number of ports", count, 1, max_ports);
        shape.outputs.assign(count, port("cf32"));
        if (kept.empty()) {
            kept.resize(count);
            std::iota(kept.begin(), kept.end(), 0);
        }
    }
    return std::make_unique<channelizer>(shape, int(channels), taps, kept, device);
}

} // namespace gr::gpudsp
