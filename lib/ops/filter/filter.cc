// What a filter does on the host, whichever way it computes.

#include "ops/filter/filter.h"

#include "ops/filter/filter_job.h"
#include "ops/filter_bank/shared_bank.h"

#include <numeric>

namespace gr::gpudsp {

void filter_op::replace_taps(const complex_taps& taps, int64_t rows)
{
    tune(taps, rows, d_translation.center_freq);
    d_owes_tag = translates();
    if (d_settings.form == stock_form::by_fft && d_has_started)
        clear_history(); // as stock's does
}

void filter_op::tune(const complex_taps& taps, int64_t rows, double center_freq)
{
    const checks check(shape().name);
    check.values("taps", taps, 1, max_taps);
    const size_t length = taps.size() / rows;
    translation tuned = d_translation;
    if (translates()) {
        check.finite("center_freq", center_freq);
        tuned.tune(center_freq, d_sampling_freq, length, shape().frame_in, d_stock_step);
    }
    stock_window window = d_window;
    const int64_t phases = d_settings.interpolation;
    const int64_t discarded = window.resize(divide_up(int64_t(length), phases), shape().frame_in);

    complex_taps loaded;
    loaded.reserve(rows * window.lag() * phases + taps.size());
    for (auto row = taps.begin(); row != taps.end(); row += int64_t(length)) {
        loaded.resize(loaded.size() + window.lag() * phases);
        for (size_t n = 0; n < length; n++) {
            const std::complex<float> tap = row[int64_t(n)];
            loaded.push_back(translates()
                                 ? tap * std::complex<float>(std::polar(
                                             1.0, 2 * pi * std::ldexp(n * tuned.tap_step, -64)))
                                 : tap);
        }
    }
    rows == 1 ? load_taps(loaded) : load_lane_taps(loaded);

    d_translation = tuned;
    d_window = window;
    d_taps = taps;
    d_rows = rows;
    d_loaded_taps = suits_a_bank() ? std::move(loaded) : complex_taps{};
    share_taps();
    if (discarded > 0) // they count from the first input that gives an output
        set_discarded_items(std::max(discarded_items(), shape().lead_in - taken()) + discarded);
}

bool filter_op::suits_a_bank() const
{
    // With less decimation, writing each channel's outputs twice costs what a bank saves.
    constexpr int64_t min_decimation = 8, min_rows = 2;
    const auto length = int64_t(d_taps.size());
    return translates() && d_settings.vlen == 1 && d_settings.decimation >= min_decimation &&
           length >= min_rows * d_settings.decimation && length <= longest_redone_filter;
}

void filter_op::join(bank_seat seat)
{
    d_seat = std::move(seat);
    share_taps();
}

void filter_op::share_taps()
{
    if (d_seat.bank && int64_t(d_loaded_taps.size()) == d_seat.bank->length())
        d_seat.bank->set_taps(d_seat.channel, d_loaded_taps);
    else
        d_seat = {};
}

int64_t filter_op::ready(int64_t wanted)
{
    return d_seat.bank ? std::min(wanted, d_seat.bank->longest_call()) : wanted;
}

void filter_op::start_as_stock(const stock_start& how)
{
    const bool is_first = !std::exchange(d_has_started, true);
    const bool rounds_anew =
        std::exchange(d_stock_step, how.rotator_step) != how.rotator_step && translates();
    if (d_settings.form != stock_form::direct)
        return;
    const int64_t length = taps_per_phase(), lag = d_window.lag();
    const double center_freq = d_translation.center_freq;
    if (is_first && rounds_anew)
        d_translation = {};
    // A resampler gets no zeros from the scheduler. Its lead stands for them.
    const int64_t declared =
        d_settings.lead ? *d_settings.lead + 1 : d_length_in_last_call.value_or(length);
    d_window.start({how.follows_unlock && !d_settings.lead}, declared);
    set_discarded_items(0);
    if (how.follows_unlock || declared != length || lag > 0 || rounds_anew)
        tune(d_taps, d_rows, center_freq);
}

void filter_op::on_restart()
{
    if (d_settings.form == stock_form::direct)
        clear_history();
}

void filter_op::on_reset()
{
    d_seat = {}; // its count of the stream begins anew
    clear_history();
    d_translation.phase = d_translation.first_phase;
    d_length_in_last_call.reset();
}

void filter_op::note_outputs(int64_t produced)
{
    if (queue().is_dry_run())
        return;
    d_length_in_last_call = taps_per_phase();
    if (produced == 0 || discarded_items() > 0)
        return;
    d_translation.phase = d_translation.phase_after(produced);
    if (std::exchange(d_owes_tag, false))
        add_tag({0, "freq", d_translation.center_freq, true});
}

filter_settings resampler_settings(filter_settings asked, bool is_designed, int64_t taps)
{
    const int64_t common = is_designed ? std::gcd(asked.interpolation, asked.decimation) : 1;
    asked.interpolation /= common;
    asked.decimation /= common;
    asked.lead = divide_up(taps, asked.interpolation) - 1;
    return asked;
}

std::vector<float> dc_blocker_taps(int64_t length, bool long_form)
{
    checks("dc_blocker").range("D", length, 1, max_taps / 4);
    std::vector<double> response{1};
    for (int average = 0; average < (long_form ? 4 : 2); average++) {
        response.resize(response.size() + length - 1);
        std::partial_sum(response.begin(), response.end(), response.begin());
        for (auto n = int64_t(response.size()) - 1; n >= 0; n--)
            response[n] = (response[n] - (n >= length ? response[n - length] : 0)) / double(length);
    }
    std::vector<float> taps(response.size());
    for (size_t n = 0; n < taps.size(); n++)
        taps[n] = float((n == taps.size() / 2) - response[n]);
    return taps;
}

} // namespace gr::gpudsp
