#include <gnuradio/gpudsp/filter.h>

#include "blocks/make.h"
#include "ops/filter.h"
#include "ops/support.h"

#include <gnuradio/filter/firdes.h>

#include <numeric>

namespace gr::gpudsp {

namespace {

template <class Sample, class Tap>
std::string suffix()
{
    return std::is_same_v<Sample, float> ? "_fff" : std::is_same_v<Tap, float> ? "_ccf" : "_ccc";
}

/// The filter that the stock resampler designs.
std::vector<float> resampler_taps(int64_t interpolation, int64_t decimation, float fractional_bw)
{
    constexpr float half = 0.5, beta = 7;
    const float rate = std::min(1.0f, float(interpolation) / float(decimation));
    const float transition = rate * (half - fractional_bw);
    const auto gain = double(interpolation);
    checks("rational_resampler_ccf")
        .real_range("the length of the filter to design", 4 * gain / transition, 0, max_taps);
    return gr::filter::firdes::low_pass(gain, gain, rate * half - transition / 2, transition,
                                        gr::fft::window::WIN_KAISER, beta);
}

} // namespace

template <class Sample, class Tap>
auto fir_filter<Sample, Tap>::make(int64_t decimation, const std::vector<Tap>& taps, int64_t vlen,
                                   const std::string& device) -> sptr
{
    const filter_kind kind = std::is_same_v<Sample, float> ? filter_kind::fff
                             : std::is_same_v<Tap, float>  ? filter_kind::ccf
                                                           : filter_kind::ccc;
    auto made = make_block<fir_filter>(
        filter_op::make({"fir_filter" + suffix<Sample, Tap>(), kind, 1, decimation, vlen}, device));
    made->set_taps(taps);
    return made;
}

template <class Sample, class Tap>
void fir_filter<Sample, Tap>::set_taps(const std::vector<Tap>& taps)
{
    const auto lock = op().pause();
    op_as<filter_op>().set_taps({taps.begin(), taps.end()});
    d_taps = taps;
}

template <class Sample, class Tap>
std::vector<Tap> fir_filter<Sample, Tap>::taps()
{
    const auto lock = op().hold();
    return d_taps;
}

template class fir_filter<gr_complex, float>;
template class fir_filter<gr_complex, gr_complex>;
template class fir_filter<float, float>;

template <class Tap>
auto freq_xlating_fir_filter<Tap>::make(int64_t decimation, const std::vector<Tap>& taps,
                                        double center_freq, double sampling_freq, int64_t vlen,
                                        const std::string& device) -> sptr
{
    const std::string name = "freq_xlating_fir_filter" + suffix<gr_complex, Tap>();
    checks(name).positive("sampling_freq", sampling_freq);
    auto made = make_block<freq_xlating_fir_filter>(
        filter_op::make({name, filter_kind::ccc, 1, decimation, vlen}, device));
    made->d_sampling_freq = sampling_freq;
    made->tune(taps, center_freq);
    made->message_port_register_in(pmt::mp("freq"));
    made->set_msg_handler(pmt::mp("freq"), [self = made.get()](const pmt::pmt_t& message) {
        self->handle_message(message);
    });
    return made;
}

template <class Tap>
void freq_xlating_fir_filter<Tap>::tune(const std::vector<Tap>& taps, double center_freq)
{
    checks(name()).finite("center_freq", center_freq);
    checks(name()).values("taps", taps, 1, max_taps);
    // Moving the filter up instead of the signal down leaves only the decimated output to turn.
    const long double cycles = static_cast<long double>(center_freq) / d_sampling_freq;
    std::vector<gr_complex> moved(taps.size());
    for (size_t n = 0; n < taps.size(); n++)
        moved[n] = taps[n] * gr_complex(std::polar(1.0, 2 * pi * double(std::fmod(cycles * n, 1))));
    auto& filter = op_as<filter_op>();
    filter.set_taps(moved);
    // The jump keeps the output's phase continuous, as the stock block's does.
    const double change = (center_freq - d_center_freq) / d_sampling_freq;
    const double middle = double(taps.size() - 1) / 2;
    filter.rotate(-change * middle, -cycles * filter.shape().frame_in,
                  -center_freq / d_sampling_freq * middle);
    d_taps = taps;
    d_center_freq = center_freq;
    d_retuned = true;
}

template <class Tap>
void freq_xlating_fir_filter<Tap>::set_center_freq(double center_freq)
{
    const auto lock = op().pause();
    tune(d_taps, center_freq);
}

template <class Tap>
void freq_xlating_fir_filter<Tap>::set_taps(const std::vector<Tap>& taps)
{
    const auto lock = op().pause();
    tune(taps, d_center_freq);
}

template <class Tap>
double freq_xlating_fir_filter<Tap>::center_freq()
{
    const auto lock = op().hold();
    return d_center_freq;
}

template <class Tap>
std::vector<Tap> freq_xlating_fir_filter<Tap>::taps()
{
    const auto lock = op().hold();
    return d_taps;
}

template <class Tap>
void freq_xlating_fir_filter<Tap>::handle_message(const pmt::pmt_t& message)
{
    pmt::pmt_t value = pmt::is_pair(message) ? pmt::cdr(message) : message;
    try {
        if (!pmt::is_number(value) && pmt::is_dict(message))
            value = pmt::dict_ref(message, pmt::mp("freq"), pmt::PMT_NIL);
        set_center_freq(pmt::to_double(value));
    } catch (const std::exception& error) { // would end the block's thread, and hang the flowgraph
        notify(
            text(alias(), " ignores the message ", pmt::write_string(message), ": ", error.what()));
    }
}

template <class Tap>
void freq_xlating_fir_filter<Tap>::add_tags(uint64_t first, int64_t /*count*/)
{
    if (std::exchange(d_retuned, false))
        add_item_tag(0, first, pmt::mp("freq"), pmt::from_double(d_center_freq), alias_pmt());
}

template class freq_xlating_fir_filter<float>;
template class freq_xlating_fir_filter<gr_complex>;

rational_resampler_ccf::sptr rational_resampler_ccf::make(int64_t interpolation, int64_t decimation,
                                                          const std::vector<float>& taps,
                                                          float fractional_bw, int64_t vlen,
                                                          const std::string& device)
{
    const std::string name = "rational_resampler_ccf";
    checks(name).that(fractional_bw >= 0 && fractional_bw < 0.5, "fractional_bw", fractional_bw,
                      "from 0 to just under 0.5");
    checks(name).range("interpolation", interpolation, 1, max_taps);
    checks(name).range("decimation", decimation, 1, max_taps);
    const int64_t common = taps.empty() ? std::gcd(interpolation, decimation) : 1;
    interpolation /= common;
    decimation /= common;
    const std::vector<float> used =
        taps.empty()
            ? resampler_taps(interpolation, decimation, fractional_bw > 0 ? fractional_bw : 0.4f)
            : taps;
    // Unlike the other stock filters, this one begins with its taps full of samples, not of zeros.
    const int64_t lead = divide_up(int64_t(used.size()), interpolation) - 1;
    auto made = make_block<rational_resampler_ccf>(
        filter_op::make({name, filter_kind::ccf, interpolation, decimation, vlen, lead}, device));
    made->d_interpolation = interpolation;
    made->d_decimation = decimation;
    made->set_taps(used);
    return made;
}

void rational_resampler_ccf::set_taps(const std::vector<float>& taps)
{
    const auto lock = op().pause();
    op_as<filter_op>().set_taps({taps.begin(), taps.end()});
    d_taps = taps;
    d_taps.resize(divide_up(int64_t(taps.size()), d_interpolation) * d_interpolation);
}

std::vector<float> rational_resampler_ccf::taps()
{
    const auto lock = op().hold();
    return d_taps;
}

} // namespace gr::gpudsp
