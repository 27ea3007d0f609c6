#include "ops/filter_bank/tuner_bank.h"

#include "core/history.h"
#include "ops/filter/translation.h"
#include "ops/filter_bank/channel_ports.cuh"
#include "ops/filter_bank/column_filters.h"

#include <optional>

namespace gr::gpudsp {
namespace {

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
          d_history(*this, 0), d_filters(column_filters::make(*this, d_columns, d_channels)),
          d_taps(d_channels), d_translations(d_channels), d_tags_owed(d_channels)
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
    struct channel_taps : column_filters::channel_taps {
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
        d_history.lengthen(whole_rows(longest, d_columns), whole_rows(longest, d_columns));
        const bool has_grown = d_filters->make_room(longest);
        d_taps = std::move(all);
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
        d_filters->set_taps(channel, own, own.window.lag(), d_translations[channel].tap_step);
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
        d_filters->run(in, call.items, 0,
                       [&](int64_t first, int64_t outputs, const filtered_samples& filtered) {
                           generate_channels(queue(), call, d_has_ports ? 1 : d_channels, first,
                                             outputs,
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

    int64_t d_columns, d_channels, d_outputs_since_tuning = 0;
    double d_sample_rate;
    bool d_has_ports;
    rotator_step_function d_stock_step = nullptr; ///< null unless it stands for stock filters
    history<cf32> d_history;
    std::unique_ptr<column_filters> d_filters;
    std::vector<channel_taps> d_taps;
    std::vector<translation> d_translations;
    std::vector<owed_tag> d_tags_owed;
    device_array<translation> d_device_translations;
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
