#include <gnuradio/gpudsp/spectral.h>

#include "blocks/make.h"
#include "ops/channelizer.h"
#include "ops/checks.h"
#include "ops/correlator.h"
#include "ops/spectrometer.h"
#include "ops/synthesizer.h"

namespace gr::gpudsp {

spectrometer::sptr spectrometer::make(int64_t fft_size, int64_t average,
                                      const std::vector<float>& window, int64_t taps,
                                      int64_t overlap, const std::string& dtype,
                                      const std::string& mode, bool db, const std::string& device)
{
    return make_block<spectrometer>(
        make_spectrometer({fft_size, average, window, taps, overlap, dtype, mode, db}, device));
}

channelizer::sptr channelizer::make(int64_t channels, const std::vector<float>& taps,
                                    int64_t decimation, const std::vector<int64_t>& select,
                                    bool ports, const std::string& device)
{
    return make_block<channelizer>(channelizer_op::make(
        channels, taps, decimation ? decimation : channels, select, ports, device));
}

void channelizer::set_taps(const std::vector<float>& taps)
{
    const auto lock = op().pause();
    op_as<channelizer_op>().set_taps(taps);
}

std::vector<float> channelizer::taps()
{
    const auto lock = op().hold();
    return op_as<channelizer_op>().taps();
}

int64_t channel_of(double frequency, int64_t channels, double sample_rate, double center)
{
    const checks check("channel_of");
    check.range("channels", channels, 1, max_channels);
    check.positive("sample_rate", sample_rate);
    check.finite("center", center);
    check.real_range("frequency", frequency, center - sample_rate / 2, center + sample_rate / 2);
    return (std::llround((frequency - center) / sample_rate * double(channels)) + channels) %
           channels;
}

synthesizer::sptr synthesizer::make(int64_t channels, const std::vector<float>& taps,
                                    int64_t decimation, const std::string& device)
{
    return make_block<synthesizer>(
        make_synthesizer(channels, taps, decimation ? decimation : channels, device));
}

correlator::sptr correlator::make(int64_t inputs, int64_t channels, int64_t average,
                                  const std::string& device)
{
    return make_block<correlator>(make_correlator(inputs, channels, average, device));
}

} // namespace gr::gpudsp
