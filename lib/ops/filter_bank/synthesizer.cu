#include "ops/filter_bank/synthesizer.h"

#include "core/history.h"
#include "core/phases.h"
#include "fft/fft_engine.h"
#include "ops/filter_bank/filter_design.h"
#include "ops/streams/interleave.cuh"

#include <gnuradio/gpudsp/generate.h>

#include <numeric>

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

struct mapped_bin {
    const cf32* merged;
    const int* input_of_bin; ///< below 0 for none
    int64_t inputs;

    GPUDSP_HD cf32 operator()(int64_t frame, int64_t bin) const
    {
        const int input = input_of_bin[bin];
        return input < 0 ? cf32{} : merged[frame * inputs + input];
    }
};

class synthesizer_with_ports final : public polyphase_synthesizer {
public:
    synthesizer_with_ports(const op_shape& shape, int64_t bins, const std::vector<float>& taps,
                           const std::string& device)
        : polyphase_synthesizer(shape, device), d_bins(bins), d_map(bins), d_history(*this, 0),
          d_fft(this->device(), queue(), {bins})
    {
        std::iota(d_map.begin(), d_map.end(), 0);
        set_taps(taps);
        d_fft.prepare();
    }

    void set_taps(const std::vector<float>& taps) override
    {
        checks(shape().name).values("taps", taps, 1, max_taps);
        const int64_t depth = divide_up(int64_t(taps.size()), shape().frame_out);
        std::vector<float> padded = taps;
        padded.resize(depth * shape().frame_out);
        d_history.lengthen((depth - 1) * d_bins, (depth - 1) * d_bins);
        d_device_taps.assign(*this, padded);
        d_history.clear();
        d_taps = std::move(padded);
    }

    /// With twice the bins, the first half has each phase's odd taps, and the second its even ones.
    std::vector<std::vector<float>> taps_by_bin() const override
    {
        const int64_t channels = shape().frame_out;
        auto rows = by_phase(d_taps, channels);
        rows.resize(d_bins, std::vector<float>(depth()));
        for (int64_t bin = channels; bin < d_bins; bin++)
            for (int64_t tap = 0; tap < depth(); tap += 2)
                std::swap(rows[bin][tap], rows[bin - channels][tap]);
        return rows;
    }

    void set_channel_map(const std::vector<int64_t>& map) override
    {
        for (size_t input = 0; input < map.size(); input++)
            checks(shape().name).range(text("map[", input, "]"), map[input], 0, d_bins - 1);
        if (!map.empty()) {
            d_map = map;
            d_mapped_inputs = 0;
        }
    }
    std::vector<int64_t> channel_map() const override { return d_map; }

private:
    int64_t depth() const { return int64_t(d_taps.size()) / shape().frame_out; }

    void map_inputs(int64_t inputs)
    {
        std::vector<int> input_of_bin(d_bins, -1);
        for (int input = 0; input < std::min(inputs, int64_t(d_map.size())); input++)
            input_of_bin[d_map[input]] = input;
        d_input_of_bin.assign(*this, input_of_bin);
        d_mapped_inputs = queue().is_dry_run() ? 0 : inputs;
    }

    void on_reset() override
    {
        d_history.clear();
        d_frames_done = 0;
    }
    int64_t ready(int64_t wanted) override
    {
        return std::min(items_for_a_moment(*this, wanted, 8 * double(d_taps.size())),
                        scratch_items<cf32>(device(), d_bins));
    }
    void process(const op_call& call) override
    {
        const int64_t inputs = int64_t(call.inputs.size()), channels = shape().frame_out;
        if (inputs != d_mapped_inputs)
            map_inputs(inputs);
        cf32* spectra = d_spectra.reserve(device(), call.items * d_bins);
        cf32* frames = d_frames.reserve(device(), call.items * d_bins);
        interleave(queue(), call.inputs, frames, call.items, sizeof(cf32));
        generate(queue(), spectra, call.items, d_bins,
                 mapped_bin{frames, d_input_of_bin.get(), inputs});
        d_fft.run({spectra, frames, call.items, false});
        generate(queue(), call.out<cf32>(), call.items, channels,
                 interpolated{d_history.before(frames, call.items * d_bins), d_device_taps.get(),
                              detail::divider(d_bins), channels, depth(),
                              (d_frames_done + 1) * channels % d_bins});
        d_history.advance();
        if (!queue().is_dry_run())
            d_frames_done += call.items;
    }

    int64_t d_bins, d_mapped_inputs = 0, d_frames_done = 0;
    std::vector<int64_t> d_map;
    std::vector<float> d_taps;
    history<cf32> d_history;
    array_fft<float> d_fft;
    device_array<float> d_device_taps;
    device_array<int> d_input_of_bin;
    device_array<cf32> d_spectra, d_frames;
};

} // namespace

std::unique_ptr<polyphase_synthesizer> polyphase_synthesizer::make(int64_t channels,
                                                                   const std::vector<float>& taps,
                                                                   bool is_oversampled,
                                                                   const std::string& device)
{
    op_shape shape{"pfb_synthesizer_ccf", std::vector(channels, port("cf32")), {port("cf32")}};
    checks(shape.name)
        .that(!is_oversampled || channels % 2 == 0, "numchans", channels, "even, with twox");
    shape.frame_out = channels;
    shape.optional_inputs = int(channels) - 1;
    return std::make_unique<synthesizer_with_ports>(shape, is_oversampled ? 2 * channels : channels,
                                                    taps, device);
}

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
