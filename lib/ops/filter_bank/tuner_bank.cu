// Seen as rows of `decimation` samples, a decimating filter is a short filter down each column, and
// then a sum across the row. Overlap-save does the short filters, and their forward FFTs serve all
// channels. That leaves about one complex product for each channel and sample, whatever the taps.

#include "ops/filter_bank/tuner_bank.h"

#include "core/history.h"
#include "fft/fft_engine.h"
#include "ops/filter/translation.h"
#include "ops/filter/uneven_blocks.cuh"
#include "ops/filter_bank/channel_ports.cuh"
#include "ops/filter_bank/column_sums.h"

#include <optional>

namespace gr::gpudsp {
namespace {

/// Row r ends with sample r * columns, the newest that output r depends on.
struct stream_column {
    stream_view<cf32> in;
    detail::divider columns;
    int64_t first_row, hop, rows;

    GPUDSP_HD cf32 operator()(int64_t block_and_column, int64_t place) const
    {
        const int64_t block = columns.quotient(block_and_column), width = columns.by();
        const int64_t column = block_and_column - block * width;
        const int64_t row = first_row + block * hop + place;
        return row < rows ? in[(row - 1) * width + 1 + column] : cf32{};
    }
};

/// A channel's taps, moved up to its frequency and delayed by `lag`, oldest sample first.
struct moved_tap {
    const cf32* taps;
    int64_t length, lag, span;
    fixed_phase tap_step;

    GPUDSP_HD cf32 operator()(int64_t place) const
    {
        const int64_t n = span - 1 - place - lag;
        return n >= 0 && n < length ? taps[n] * phasor(half_turns_of(uint64_t(n) * tap_step))
                                    : cf32{};
    }
};

struct taps_column {
    const cf32* moved;
    int64_t depth, columns;
    float scale;

    GPUDSP_HD cf32 operator()(int64_t column, int64_t place) const
    {
        return place < depth ? scale * moved[(depth - 1 - place) * columns + column] : cf32{};
    }
};

/// The inverse FFTs' samples, by block and then channel.
struct filtered_samples {
    cf32* samples;
    detail::divider hop;
    int64_t channels, size;

    GPUDSP_HD cf32& at(int64_t output, int64_t channel) const
    {
        const int64_t block = hop.quotient(output), place = size + output - (block + 1) * hop.by();
        return samples[(block * channels + channel) * size + place];
    }
    GPUDSP_HD void operator()(int64_t output, int64_t /*lane*/, int64_t channel, cf32 value) const
    {
        at(output, channel) = value;
    }
};

struct tuned_output {
    filtered_samples filtered;
    const translation* translations;
    int64_t outputs_before;

    GPUDSP_HD cf32 operator()(int64_t output, int64_t channel) const
    {
        const fixed_phase phase = translations[channel].phase_after(outputs_before + output);
        return filtered.at(output, channel) * phasor(half_turns_of(phase));
    }
};

op_traits mixing_traits()
{
    op_traits traits;
    traits.mixes = true;
    return traits;
}

class tuner_bank final : public tuner_bank_op, public stock_follower {
public:
    tuner_bank(const op_shape& shape, const complex_taps& taps,
               const std::vector<double>& frequencies, double sample_rate, bool ports,
               const std::string& device)
        : tuner_bank_op(shape, device, mixing_traits()), d_columns(shape.frame_in),
          d_channels(int64_t(frequencies.size())), d_sample_rate(sample_rate), d_has_ports(ports),
          d_history(*this, 0), d_uneven(*this), d_taps(d_channels), d_translations(d_channels),
          d_tags_owed(d_channels)
    {
        for (int64_t channel = 0; channel < d_channels; channel++)
            d_translations[channel].tune(frequencies[channel], sample_rate, taps.size(), d_columns,
                                         nullptr);
        set_taps(taps, -1);
        std::fill(d_tags_owed.begin(), d_tags_owed.end(), owed_tag::first);
    }

    void set_frequency(int64_t channel, double hz) override
    {
        checks(shape().name).range("channel", channel, 0, d_channels - 1);
        catch_up();
        tune(channel, hz);
        d_device_translations.assign(*this, d_translations);
    }

    void set_frequencies(const std::vector<double>& all) override
    {
        checks(shape().name).values("frequencies", all, d_channels, d_channels);
        catch_up();
        for (int64_t channel = 0; channel < d_channels; channel++)
            if (all[channel] != d_translations[channel].center_freq)
                tune(channel, all[channel]);
        d_device_translations.assign(*this, d_translations);
    }

    std::vector<double> frequencies() const override
    {
        std::vector<double> all(d_channels);
        std::transform(d_translations.begin(), d_translations.end(), all.begin(),
                       [](const translation& each) { return each.center_freq; });
        return all;
    }

    void set_taps(const complex_taps& taps, int64_t channel) override
    {
        const checks check(shape().name);
        check.range("channel", channel, -1, d_channels - 1);
        check.values("taps", taps, 1, std::min(max_taps, max_matrix_values / d_channels));
        device_array<cf32> values;
        values.assign(*this, on_device(taps));
        std::vector<channel_taps> all = d_taps;
        for (int64_t each = 0; each < d_channels; each++)
            if (channel < 0 || each == channel) {
                all[each].values = values;
                all[each].length = int64_t(taps.size());
            }
        const bool have_all_changed = adopt(std::move(all));
        catch_up();
        for (int64_t each = 0; each < d_channels; each++)
            if (channel < 0 || each == channel)
                tune(each, d_translations[each].center_freq);
            else if (have_all_changed)
                find_response(each);
        d_device_translations.assign(*this, d_translations);
    }

private:
    struct channel_taps {
        device_array<cf32> values;
        int64_t length;
        stock_window window;
        std::optional<int64_t> length_in_last_call;
    };
    /// Stock filters tag a retuning, but not their first frequency.
    enum class owed_tag : char { none, first, retuned };

    /// Returns whether every channel's response must be found again.
    bool adopt(std::vector<channel_taps> all)
    {
        // All ports give as many items. So where one channel skips some, the others lag by those.
        int64_t discarded = 0, longest = 0;
        for (const channel_taps& each : all)
            discarded = std::max(discarded, each.window.discarded_for(each.length, d_columns));
        for (channel_taps& each : all) {
            each.window.resize_with(each.length, discarded);
            longest = std::max(longest, each.length + each.window.lag());
        }
        const bool has_grown = make_room(divide_up(longest, d_columns));
        d_taps = std::move(all);
        d_longest = longest;
        set_discarded_items(discarded_items() + discarded);
        return has_grown || discarded > 0;
    }

    void start_as_stock(const stock_start& how) override
    {
        const bool is_first = !std::exchange(d_stock_step, how.rotator_step);
        std::vector<channel_taps> all = d_taps;
        for (channel_taps& each : all)
            each.window.start(how, each.length_in_last_call.value_or(each.length));
        set_discarded_items(0);
        adopt(std::move(all));
        catch_up();
        for (int64_t channel = 0; channel < d_channels; channel++) {
            const bool was_retuned = d_tags_owed[channel] == owed_tag::retuned;
            const double hz = d_translations[channel].center_freq;
            if (is_first)
                d_translations[channel] = {};
            tune(channel, hz);
            d_tags_owed[channel] = was_retuned ? owed_tag::retuned : owed_tag::none;
        }
        d_device_translations.assign(*this, d_translations);
    }

    /// The FFT's size for columns of `depth` taps.
    int64_t size_for(int64_t depth) const
    {
        constexpr int64_t smallest = 8, roomy_response_values = 32 << 20;
        int64_t size = std::max(smallest, int64_t(1) << log2_up(2 * depth));
        // Longer blocks waste less on their overlap, but a CPU's response should stay in its cache.
        while (!device().is_host() && size < 12 * depth &&
               2 * size * d_columns * d_channels <= roomy_response_values)
            size *= 2;
        return size;
    }

    /// Returns whether every channel's response must be found again.
    bool make_room(int64_t depth)
    {
        if (depth <= d_depth)
            return false;
        const int64_t size = size_for(depth);
        device_array<cf32> response, moved_taps;
        response.reserve(device(), d_channels * d_columns * size);
        moved_taps.reserve(device(), d_channels * d_columns * depth);
        auto fft = std::make_unique<array_fft<float>>(device(), queue(), std::vector{size});
        fft->prepare();
        d_history.lengthen(depth * d_columns, depth * d_columns);
        d_response = response;
        d_moved_taps = moved_taps;
        d_fft = std::move(fft);
        d_size = size;
        d_depth = depth;
        return true;
    }

    /// Brings the phases up to the next output.
    void catch_up()
    {
        for (translation& each : d_translations)
            each.phase = each.phase_after(d_outputs_since_tuning);
        d_outputs_since_tuning = 0;
    }

    void tune(int64_t channel, double hz)
    {
        d_translations[channel].tune(hz, d_sample_rate, d_taps[channel].length, d_columns,
                                     d_stock_step);
        d_tags_owed[channel] = owed_tag::retuned;
        find_response(channel);
    }

    void find_response(int64_t channel)
    {
        const channel_taps& own = d_taps[channel];
        const int64_t span = d_depth * d_columns;
        cf32* moved = d_moved_taps.get() + channel * span;
        generate(queue(), moved, span,
                 moved_tap{own.values.get(), own.length, own.window.lag(), span,
                           d_translations[channel].tap_step});
        cf32* response = d_response.get() + channel * d_columns * d_size;
        generate(queue(), response, d_columns, d_size,
                 taps_column{moved, d_depth, d_columns, 1 / float(d_size)});
        d_fft->run({response, response, d_columns, true});
    }

    void on_restart() override { d_history.clear(); }
    void on_reset() override
    {
        for (translation& each : d_translations)
            each.phase = each.first_phase;
        d_outputs_since_tuning = 0;
        d_device_translations.assign(*this, d_translations);
    }
    int64_t ready(int64_t wanted) override
    {
        return items_for_a_moment(*this, wanted, 8.0 * double(d_channels * d_columns));
    }

    void process(const op_call& call) override
    {
        const stream_view<cf32> in = d_history.before(call.in<cf32>(), call.items);
        const int64_t hop = d_size - d_depth + 1;
        const int64_t tile = device().is_cuda() ? blocks_a_gpu_tile : blocks_a_cpu_tile;
        const int64_t widest = std::max(d_columns, d_channels) * d_size;
        const int64_t fitting = scratch_items<cf32>(device(), widest);
        // A GPU's whole tile of very wide blocks would take too much memory.
        const int64_t at_once = std::min(divide_up(fitting, tile) * tile, 4 * fitting);
        in_pieces(call.produced, at_once * hop, [&](int64_t first, int64_t outputs) {
            const stream_column columns{in, detail::divider(d_columns), first - (d_depth - 1), hop,
                                        call.produced};
            const filtered_samples filtered{filter(columns, divide_up(outputs, hop)),
                                            detail::divider(hop), d_channels, d_size};
            if (d_longest <= longest_redone_filter)
                d_uneven.redo(blocks_of(call, in, first, outputs), filtered);
            generate_channels(queue(), call, d_has_ports ? 1 : d_channels, first, outputs,
                              tuned_output{filtered, d_device_translations.get(),
                                           d_outputs_since_tuning + first});
        });
        d_history.advance();
        if (queue().is_dry_run() || discarded_items() > 0)
            return;
        d_outputs_since_tuning += call.produced;
        for (int channel = 0; channel < d_channels; channel++) {
            d_taps[channel].length_in_last_call = d_taps[channel].length;
            if (std::exchange(d_tags_owed[channel], owed_tag::none) != owed_tag::none &&
                d_has_ports)
                add_tag({0, "freq", d_translations[channel].center_freq, true, channel});
        }
    }

    /// Those that give `outputs` outputs, from the call's `first` on.
    filtered_blocks<cf32, cf32> blocks_of(const op_call& call, stream_view<cf32> in, int64_t first,
                                          int64_t outputs) const
    {
        const int64_t span = d_depth * d_columns;
        filtered_blocks<cf32, cf32> blocks{in, call.items, outputs};
        blocks.decimation = d_columns;
        blocks.start = first * d_columns;
        blocks.oldest = blocks.start - span + 1;
        blocks.inputs_in_block = d_size * d_columns;
        blocks.outputs_in_block = d_size - d_depth + 1;
        blocks.taps = d_moved_taps.get() + (span - d_longest);
        blocks.length = d_longest;
        blocks.channels = d_channels;
        blocks.channel_stride = span;
        return blocks;
    }

    /// Returns the samples by block, then channel.
    cf32* filter(const stream_column& columns, int64_t blocks)
    {
        const int64_t part = blocks * std::max(d_columns, d_channels) * d_size;
        cf32* in_time = d_scratch.reserve(device(), 2 * part);
        cf32* spectra = in_time + part;
        generate(queue(), in_time, blocks * d_columns, d_size, columns);
        d_fft->run({in_time, spectra, blocks * d_columns, true});
        // From here on, the two halves of the scratch memory change places.
        const column_sums_job job{spectra,    d_response.get(), in_time, blocks,
                                  d_channels, d_columns,        d_size};
        enqueue(queue(), job);
        d_fft->run({job.out, spectra, blocks * d_channels, false});
        return spectra;
    }

    int64_t d_columns, d_channels, d_depth = 0, d_size = 0, d_outputs_since_tuning = 0;
    int64_t d_longest = 0; ///< of the channels' taps, with their lags
    double d_sample_rate;
    bool d_has_ports;
    rotator_step_function d_stock_step = nullptr; ///< null unless it stands for stock filters
    history<cf32> d_history;
    uneven_blocks d_uneven;
    std::vector<channel_taps> d_taps;
    std::vector<translation> d_translations;
    std::vector<owed_tag> d_tags_owed;
    std::unique_ptr<array_fft<float>> d_fft;
    device_array<translation> d_device_translations;
    device_array<cf32> d_moved_taps, d_response, d_scratch;
};

} // namespace

std::unique_ptr<tuner_bank_op> tuner_bank_op::make(int64_t decimation, const complex_taps& taps,
                                                   const std::vector<double>& frequencies,
                                                   double sample_rate, bool ports,
                                                   const std::string& device)
{
    const checks check("tuner_bank");
    check.values("frequencies", frequencies, 1, max_ports);
    const auto channels = int64_t(frequencies.size());
    // A channel's response takes eight rows, however few its taps.
    check.range("decimation", decimation, 1, max_matrix_values / 4 / channels);
    check.values("taps", taps, 1, max_taps);
    op_shape shape{"tuner_bank", {port("cf32")}, {port("cf32", {channels})}};
    shape.frame_in = decimation;
    shape.nearest_tags = true;
    if (ports) {
        shape.outputs.assign(channels, port("cf32"));
        shape.optional_outputs = int(channels) - 1;
    }
    return std::make_unique<tuner_bank>(shape, taps, frequencies, sample_rate, ports, device);
}

} // namespace gr::gpudsp
