#include "bindings/numbers.h"

#include <gnuradio/gpudsp/transforms.h>

namespace gr::gpudsp::python {
namespace {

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
                chosen.emplace();
                for (const int64_t axis : shape_from(axes)) {
                    checks("fft").range("an entry of axes", axis, INT_MIN, INT_MAX);
                    chosen->push_back(int(axis));
                }
            }
            return fft::make(shape_from(shape), forward, chosen, dtype, remove_mean, scale, device);
        },
        "shape"_a, "forward"_a = true, "axes"_a = py::none(), "dtype"_a = "cf32",
        "remove_mean"_a = false, "scale"_a = 1.0);
    bind_matrices(module);
}

} // namespace gr::gpudsp::python
