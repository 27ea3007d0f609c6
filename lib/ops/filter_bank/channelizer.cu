#include "ops/filter_bank/channelizer.h"

#include "core/stock_follower.h"
#include "fft/compiled_fft.h"
#include "fft/fft_engine.h"
#include "fusion/fused_demodulator.h"
#include "ops/filter_bank/channel_ports.cuh"
#include "ops/filter_bank/filter_design.h"
#include "ops/filter_bank/polyphase.h"
#include "ops/streams/interleave.cuh"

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

/// The zeros that pad the taps must not spread a NaN or an infinity beyond the stock filter's rows.
struct selected_as_stock : selected {
    polyphase_job job;
    int64_t first_tap, end_tap;

    GPUDSP_HD cf32 operator()(int64_t frame, int64_t kept) const
    {
        const cf32 value = selected::operator()(frame, kept);
        if (fabsf(value.re) + fabsf(value.im) <= FLT_MAX)
            return value;
        const cf32* in = job.in.from(job.start + frame * job.decimation);
        const int64_t rotation = job.rotation_of(frame);
        cf32 sum{};
        for (int64_t tap = first_tap; tap < end_tap; tap++) {
            const int64_t turns = (tap + rotation) * select[kept] % channels;
            sum = sum +
                  job.reversed_taps[tap] * in[tap] * phasor(-2 * float(turns) / float(channels));
        }
        return sum;
    }
};

class channelizer final : public channelizer_op, public absorber, public stock_follower {
public:
    channelizer(const op_shape& shape, int channels, int decimation, const std::vector<float>& taps,
                const std::vector<int64_t>& select, const std::string& device)
        : channelizer_op(shape, device), d_channels(channels), d_decimation(decimation),
          d_kept(select), d_history(*this, 0), d_demodulator(*this)
    {
        if (!select.empty())
            d_select.assign(*this, select);
        plan_one_pass();
        if (d_fold)
            d_roots = roots_for(d_fold->fft, this->device(), queue());
        else
            d_fft.emplace(this->device(), queue(), std::vector<int64_t>{channels}).prepare();
        set_taps(taps);
    }

    void set_taps(const std::vector<float>& given) override
    {
        checks("channelizer").values("taps", given, 0, max_taps);
        const std::vector<float> taps = given.empty() ? analysis_filter(d_channels) : given;
        stock_window window = d_window;
        const int64_t rows = divide_up(int64_t(taps.size()), d_channels);
        const int64_t discarded = window.resize(rows + 1, shape().frame_in);
        const int64_t group = rows + window.lag() > fold_plan::max_rows
                                  ? rows_of_deep_filter
                                  : polyphase_job::depth_group;
        const int64_t depth = divide_up(rows + window.lag(), group) * group;
        if (d_fold)
            kernel_for(int(depth));
        std::vector<float> reversed(depth * d_channels);
        std::copy(taps.begin(), taps.end(), reversed.rbegin() + window.lag() * d_channels);
        d_history.lengthen(depth * d_channels, (depth + polyphase_job::run) * d_channels);
        d_reversed.assign(*this, reversed);
        d_depth = int(depth);
        d_taps = taps;
        d_window = window;
        set_discarded_items(discarded_items() + discarded);
    }
    std::vector<float> taps() const override { return d_taps; }

    void advance_mixers(int64_t samples) { d_first_rotation += samples; }

    std::optional<double> offset_of(int port) const override
    {
        if (d_kept.empty())
            return 0;
        if (d_kept.size() != shape().outputs.size())
            return {};
        const int64_t channel = d_kept[port];
        return double(2 * channel < d_channels ? channel : channel - d_channels) / d_channels;
    }

    void set_channel_map(const std::vector<int64_t>& map) override
    {
        std::vector<int64_t> kept = d_kept;
        for (size_t port = 0; port < map.size(); port++) {
            checks(shape().name).range(text("map[", port, "]"), map[port], 0, d_channels - 1);
            if (port < kept.size())
                kept[port] = map[port];
        }
        d_select.assign(*this, kept);
        d_kept = kept;
        d_mapped_ports = map.empty() ? d_mapped_ports : std::min(map.size(), kept.size());
    }
    std::vector<int64_t> channel_map() const override
    {
        return {d_kept.begin(), d_kept.begin() + std::min(d_mapped_ports, d_kept.size())};
    }

private:
    /// Those that a thread takes at a time, when it cannot hold the weights of all.
    static constexpr int rows_of_deep_filter = fold_plan::max_rows / 2;

    void plan_one_pass()
    {
        if (const auto target = compiler_target(device()))
            d_fold =
                plan_fold(d_channels, d_channels % d_decimation ? 0 : d_channels / d_decimation,
                          target->shared_bytes);
    }
    const map_chain& stored_maps() const
    {
        return demodulates() ? d_demodulator.later_maps() : absorbed;
    }
    const compiled_kernel& kernel_for(int depth) const
    {
        const fold_plan& plan = d_fold.value();
        const int rows = depth > fold_plan::max_rows ? rows_of_deep_filter : depth;
        const std::string type = text("channelize<", type_name(plan), ", ", rows, ", ",
                                      type_name(stored_maps()), ", ", demodulates(), ">");
        return compile_kernel(device(),
                              recipe_for(plan, "ops/filter_bank/channelizer_rtc.h", type));
    }

    bool can_absorb() const override
    {
        return may_compile && d_fold && shape().outputs.size() == 1;
    }
    bool can_demodulate() const override { return true; }
    void on_restart() override { d_history.clear(); }
    int64_t rows() const { return divide_up(int64_t(d_taps.size()), d_channels); }
    /// The stock block has an input for each branch, with one item more history than it has rows.
    void start_as_stock(const stock_start& how) override
    {
        if (int64_t(shape().inputs.size()) != d_channels)
            return;
        d_window.start(how, rows() + 1);
        set_discarded_items(0);
        set_taps(d_taps);
    }
    bool passes_tags(int from, int to) const override
    {
        return shape().inputs.size() == 1 || from == to;
    }

    void process(const op_call& call) override
    {
        const auto branches = int64_t(call.inputs.size());
        const int64_t count = call.items * branches;
        const cf32* samples = call.in<cf32>();
        if (branches > 1) {
            cf32* merged = d_merged.reserve(device(), count);
            interleave(queue(), call.inputs, merged, call.items, sizeof(cf32));
            samples = merged;
        }
        const stream_view<cf32> in = d_history.before(samples, count);
        const bool is_twin = d_window.has_started() && d_channels > 1;
        const bool direct = !d_select.get() || (d_fold && call.outputs.size() == 1 && !is_twin);
        const int64_t kept = saturating_product(shape().outputs[0].dims);
        const int64_t at_once = direct && (d_fold || device().is_cuda())
                                    ? call.produced
                                    : scratch_items<cf32>(device(), d_channels);
        const demodulation demodulated =
            demodulates() ? d_demodulator.begin(call, absorbed) : demodulation{};
        in_pieces(call.produced, at_once, [&](int64_t first, int64_t frames) {
            cf32* all = direct ? call.out<cf32>() + first * d_channels
                               : d_all.reserve(device(), frames * d_channels);
            const int64_t taken = first * d_decimation;
            polyphase_job job{};
            job.in = in;
            job.reversed_taps = d_reversed.get();
            job.out = all;
            job.frames = frames;
            job.start = taken + d_decimation - int64_t(d_depth) * d_channels;
            job.channels = d_channels;
            job.decimation = d_decimation;
            job.depth = d_depth;
            job.rotation = int((call.first * branches + taken + d_first_rotation) % d_channels);
            transform(job, direct ? d_select.get() : nullptr, kept, demodulated);
            const selected picked{all, d_select.get(), d_channels};
            const int64_t end_row = d_depth - d_window.lag();
            if (is_twin)
                generate_channels(queue(), call, kept, first, frames,
                                  selected_as_stock{picked, job, (end_row - rows()) * d_channels,
                                                    end_row * d_channels});
            else if (!direct)
                generate_channels(queue(), call, kept, first, frames, picked);
        });
        if (demodulates())
            d_demodulator.finish(call, {d_fold.value().frames}, discarded_items() == 0);
        d_history.advance();
    }

    void transform(const polyphase_job& job, const int64_t* select, int64_t kept,
                   demodulation demodulated)
    {
        if (d_fft) {
            enqueue(queue(), job);
            d_fft->run({job.out, job.out, job.frames, true});
        } else {
            kernel_for(d_depth).launch(
                queue(), divide_up(job.frames, d_fold->frames),
                channelizer_job{job, d_roots.get(), select, kept, stored_maps(), demodulated});
        }
    }

    int d_channels, d_decimation, d_depth = 0;
    int64_t d_first_rotation = 1;
    std::vector<int64_t> d_kept;
    std::vector<float> d_taps;
    history<cf32> d_history;
    fused_demodulator d_demodulator;
    stock_window d_window;
    std::optional<fold_plan> d_fold; ///< for one pass, else d_fft takes a second
    std::optional<array_fft<float>> d_fft;
    device_array<float> d_reversed;
    device_array<int64_t> d_select;
    device_array<cf32> d_roots, d_all, d_merged;
    size_t d_mapped_ports = SIZE_MAX;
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
    op_shape shape{"channelizer", {port("cf32")}, {port("cf32", {count})}};
    shape.frame_in = decimation;
    if (ports) {
        check.range("the number of ports", count, 1, max_ports);
        shape.outputs.assign(count, port("cf32"));
        if (kept.empty()) {
            kept.resize(count);
            std::iota(kept.begin(), kept.end(), 0);
        }
    }
    return std::make_unique<channelizer>(shape, int(channels), int(decimation), taps, kept, device);
}

std::unique_ptr<channelizer_op>
channelizer_op::make_as_stock(int64_t channels, const std::vector<float>& taps,
                              float oversample_rate, bool single_input, const std::string& device)
{
    const checks check("pfb_channelizer_ccf");
    check.range("numchans", channels, 1, max_ports);
    check.values("taps", taps, 1, max_taps);
    const double exact = double(channels) / oversample_rate;
    const int64_t decimation = std::isfinite(exact) ? std::llround(exact) : 0;
    check.that(decimation >= 1 && decimation <= channels &&
                   std::abs(exact - double(decimation)) < 1e-6 * exact,
               "oversample_rate", oversample_rate,
               "numchans over a whole number from 1 to numchans");
    const int64_t branches = single_input ? 1 : channels, common = std::gcd(decimation, branches);
    op_shape shape{"pfb_channelizer_ccf", std::vector(branches, port("cf32")),
                   std::vector(channels, port("cf32"))};
    shape.frame_in = decimation / common;
    shape.frame_out = branches / common;
    shape.optional_outputs = int(channels) - 1;
    shape.nearest_tags = true;
    std::vector<int64_t> kept(channels);
    std::iota(kept.begin(), kept.end(), 0);
    auto made =
        std::make_unique<channelizer>(shape, int(channels), int(decimation), taps, kept, device);
    made->advance_mixers(2 * decimation); // as the stock block's are
    return made;
}

} // namespace gr::gpudsp
