#include "bindings/numbers.h"

#include <gnuradio/gpudsp/spectral.h>

namespace gr::gpudsp::python {
namespace {

int64_t decimation_from(or_none<int64_t> given, int64_t channels)
{
    if (given == 0) // which C++ would take for the default
        throw py::value_error("decimation is 0; it must be from 1 to " + std::to_string(channels));
    return or_empty(given);
}

} // namespace

void bind_spectral(py::module_& module)
{
    bind_block<spectrometer>(
        module, "spectrometer",
        "Power spectra of a stream, with DC in the middle; a full-scale tone reads 1.\n\n"
        "Each is the \"mean\" or \"max\" of `average` transforms, which share `overlap` samples.\n"
        "`taps` above 1 makes it a polyphase filter bank, with a window that many times as long.\n"
        "`dtype` is cf32, ci8, cu8, ci16, or rf32, which gives the bins from DC up.",
        [](int64_t fft_size, int64_t average, const py::object& window, int64_t taps,
           int64_t overlap, name dtype, name mode, bool db, name device) {
            return spectrometer::make(fft_size, average, window_from("spectrometer", window), taps,
                                      overlap, dtype, mode, db, device);
        },
        "fft_size"_a, "average"_a, "window"_a = py::none(), "taps"_a = 1, "overlap"_a = 0,
        "dtype"_a = "cf32", "mode"_a = "mean", "db"_a = false);

    with_taps(bind_block<channelizer>(
        module, "channelizer",
        "A polyphase filter bank. Channel k lies at k / channels cycles a sample.\n\n"
        "`decimation` is `channels` by default. `select` keeps some channels, in its order.\n"
        "The output is one vector stream, or with `ports` a stream a channel.",
        [](int64_t channels, const py::object& taps, or_none<int64_t> decimation,
           or_none<std::vector<int64_t>> select, bool ports, name device) {
            return channelizer::make(channels, taps_from<float>("channelizer", taps),
                                     decimation_from(decimation, channels), or_empty(select), ports,
                                     device);
        },
        "channels"_a, "taps"_a = py::none(), "decimation"_a = py::none(), "select"_a = py::none(),
        "ports"_a = false));

    module.def("channel_of", &channel_of,
               "The channel nearest to `frequency`, in a band of `sample_rate` around `center`.",
               "frequency"_a, "channels"_a, "sample_rate"_a, "center"_a = 0.0);

    bind_block<synthesizer>(
        module, "synthesizer",
        "Joins a channelizer's channels into one stream.\n\n"
        "With both blocks' default taps, and `decimation` at most half of `channels`,\n"
        "the pair returns its input, delay() samples late.",
        [](int64_t channels, const py::object& taps, or_none<int64_t> decimation, name device) {
            return synthesizer::make(channels, taps_from<float>("synthesizer", taps),
                                     decimation_from(decimation, channels), device);
        },
        "channels"_a, "taps"_a = py::none(), "decimation"_a = py::none())
        .def("delay", &synthesizer::delay);

    bind_block<correlator>(
        module, "correlator",
        "The mean of x_i * conj(x_j) over `average` items, for i <= j in row order.\n\n"
        "Inputs are vectors of `channels`; the output has such a row for each pair.",
        &correlator::make, "inputs"_a, "channels"_a, "average"_a);
}

} // namespace gr::gpudsp::python
