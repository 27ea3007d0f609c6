#include "ops/filter_bank/decimator.h"

#include "core/phases.h"
#include "ops/streams/interleave.cuh"

namespace gr::gpudsp {
namespace {

op_shape decimator_shape(const polyphase_decimator::settings& chosen)
{
    const int64_t branches = chosen.has_single_input ? 1 : chosen.decimation;
    op_shape shape{"pfb_decimator_ccf", std::vector(branches, port("cf32")), {port("cf32")}};
    shape.frame_in = chosen.decimation / branches;
    shape.nearest_tags = true;
    return shape;
}

} // namespace

polyphase_decimator::polyphase_decimator(const settings& chosen, const std::vector<float>& taps,
                                         const std::string& device)
    : op(decimator_shape(chosen), device), d_settings(chosen),
      d_filter(*this, chosen.decimation,
               chosen.filters_by_fft ? stock_form::by_fft : stock_form::direct)
{
    load(taps, chosen.channel, 0);
}

int64_t polyphase_decimator::rows_of(const std::vector<float>& taps) const
{
    return divide_up(int64_t(taps.size()), d_settings.decimation);
}

std::vector<std::vector<float>> polyphase_decimator::taps_by_phase() const
{
    return by_phase(d_taps, d_settings.decimation);
}

void polyphase_decimator::load(const std::vector<float>& taps, int64_t channel, int64_t lag)
{
    checks(shape().name).values("taps", taps, 1, max_taps);
    const int64_t channels = d_settings.decimation;
    filter_op::complex_taps moved(lag * channels);
    for (int64_t n = 0; n < int64_t(taps.size()); n++)
        moved.emplace_back(double(taps[n]) * root_of_unity(n * channel, channels));
    d_filter->set_taps(moved);
    d_taps = taps;
    d_settings.channel = channel;
    d_lag = lag;
}

void polyphase_decimator::follow_window(const std::vector<float>& taps)
{
    stock_window window = d_window;
    const int64_t skipped = window.resize(rows_of(taps));
    load(taps, d_settings.channel, window.lag());
    d_window = window;
    set_discarded_items(discarded_items() + skipped * shape().frame_in);
}

void polyphase_decimator::set_taps(const std::vector<float>& taps)
{
    if (!d_settings.filters_by_fft)
        return follow_window(taps);
    load(taps, d_settings.channel, d_lag);
    d_has_new_taps = true;
    if (d_window.has_started())
        d_filter->reset(); // as stock's FFT filters are
}

void polyphase_decimator::set_channel(int64_t channel)
{
    if (d_settings.is_tunable)
        load(d_taps, channel, d_lag);
}

void polyphase_decimator::start_as_stock(const stock_start& how)
{
    d_window.start(how, rows_of(d_taps));
    set_discarded_items(0);
    if (!d_settings.filters_by_fft)
        return follow_window(d_taps);
    // New taps make stock ask for a history that its FFT filters do not need, and take for samples.
    if (d_has_new_taps)
        load(d_taps, d_settings.channel, how.follows_unlock ? 0 : rows_of(d_taps) - 1);
}

void polyphase_decimator::process(const op_call& call)
{
    const int64_t count = call.produced * d_settings.decimation;
    const cf32* samples = call.in<cf32>();
    if (call.inputs.size() > 1) {
        cf32* merged = d_merged.reserve(device(), count);
        interleave(queue(), call.inputs, merged, call.items, sizeof(cf32));
        samples = merged;
    }
    d_filter.run(samples, call.out<cf32>(), count);
}

} // namespace gr::gpudsp
