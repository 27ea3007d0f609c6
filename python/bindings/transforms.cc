#include "bindings/numbers.h"

#include <gnuradio/gpudsp/spectral.h>
#include <gnuradio/gpudsp/transforms.h>

namespace gr::gpudsp::python {
namespace {

std::vector<float> window_from(name block, const py::handle& given)
{
    return numbers_from<float>(block, "window", given, max_fft_size);
}

twiddle::matrix_type matrix_from(const py::object& given, int64_t channels)
{
    twiddle::matrix_type rows;
    if (given.is_none())
        return rows;
    checks("twiddle").range("channels", channels, 1, max_channels);
    checks("twiddle").range("the number of rows in matrix", int64_t(py::len(given)), 0,
                            max_matrix_values / channels);
    for (const py::handle row : given)
        rows.push_back(
            numbers_from<gr_complexd>("twiddle", text("matrix[", rows.size(), "]"), row, channels));
    return rows;
}

template <class Block>
void bind_fft_v(py::module_& module, const char* block_name, const char* doc)
{
    bind_block<Block>(
        module, block_name, doc,
        [=](int64_t fft_size, bool forward, const py::object& window, bool shift, int nthreads,
            name device) {
            return Block::make(fft_size, forward, window_from(block_name, window), shift, nthreads,
                               device);
        },
        "fft_size"_a, "forward"_a, "window"_a, "shift"_a = false, "nthreads"_a = 1)
        .def(
            "set_window",
            [](Block& self, const py::object& given) {
                const std::vector<float> window = window_from(self.name(), given);
                const py::gil_scoped_release released;
                return self.set_window(window);
            },
            "window"_a)
        .def("set_nthreads", &Block::set_nthreads, "n"_a)
        .def("nthreads", &Block::nthreads);
}

void bind_matrices(py::module_& module)
{
    bind_block<transpose>(
        module, "transpose",
        "Transposes each item, a row-major matrix. Conjugation comes before the swap of I and Q.",
        &transpose::make, "rows"_a, "cols"_a, "dtype"_a = "cf32", "conjugate"_a = false,
        "swap_iq"_a = false);

    bind_block<twiddle>(
        module, "twiddle",
        "out = matrix @ item, where an item is `channels` rows of `frame` samples.\n\n"
        "The matrix has `channels` columns, and is the DFT's by default.",
        [](int64_t channels, int64_t frame, const py::object& matrix, name dtype, name device) {
            return twiddle::make(channels, frame, matrix_from(matrix, channels), dtype, device);
        },
        "channels"_a, "frame"_a = 1, "matrix"_a = py::none(), "dtype"_a = "cf32")
        .def(
            "set_matrix",
            [](twiddle& self, const py::object& given) {
                const auto matrix = matrix_from(given, self.op().shape().inputs[0].dims[0]);
                const py::gil_scoped_release released;
                self.set_matrix(matrix);
            },
            "matrix"_a);
}

int64_t decimation_from(or_none<int64_t> given, int64_t channels)
{
    if (given == 0) // which C++ would take for the default
        throw py::value_error("decimation is 0; it must be from 1 to " + std::to_string(channels));
    return or_empty(given);
}

void bind_filter_banks(py::module_& module)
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

} // namespace

void bind_transforms(py::module_& module)
{
    bind_fft_v<fft_vcc>(module, "fft_vcc", "A windowed FFT of complex vectors, as fft.fft_vcc.");
    bind_fft_v<fft_vfc>(module, "fft_vfc", "A windowed FFT of real vectors, as fft.fft_vfc.");
    bind_block<fft>(
        module, "fft",
        "An unscaled FFT over each item of `shape`, along `axes` or along all, times `scale`.\n\n"
        "`remove_mean` first takes away the mean along those axes.",
        [](const py::object& shape, bool forward, const py::object& axes, name dtype,
           bool remove_mean, double scale, name device) {
            std::optional<std::vector<int>> chosen;
            if (!axes.is_none()) {
                const std::vector<int64_t> given = shape_from(axes);
                chosen.emplace(given.begin(), given.end());
            }
            return fft::make(shape_from(shape), forward, chosen, dtype, remove_mean, scale, device);
        },
        "shape"_a, "forward"_a = true, "axes"_a = py::none(), "dtype"_a = "cf32",
        "remove_mean"_a = false, "scale"_a = 1.0);
    bind_matrices(module);
    bind_filter_banks(module);
}

} // namespace gr::gpudsp::python
