#include <gnuradio/gpudsp/spectral.h>

#include "core/checks.h"

namespace gr::gpudsp {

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

} // namespace gr::gpudsp
