// The blocks that stand in for stock ones.

#include "bindings/numbers.h"

#include <gnuradio/gpudsp/arithmetic.h>
#include <gnuradio/gpudsp/filter.h>

namespace gr::gpudsp::python {
namespace {

template <class Sample, class Tap>
void bind_fir(py::module_& module, const char* block_name)
{
    using Block = fir_filter<Sample, Tap>;
    with_taps(bind_block<Block>(
        module, block_name,
        "A decimating FIR filter, as the stock block of this name. Each of `vlen` lanes\n"
        "is filtered by itself.",
        [=](int64_t decimation, const py::object& taps, int64_t vlen, name device) {
            return Block::make(decimation, taps_from<Tap>(block_name, taps), vlen, device);
        },
        "decimation"_a, "taps"_a, "vlen"_a = 1));
}

template <class Tap>
void bind_xlating(py::module_& module, const char* block_name)
{
    using Block = freq_xlating_fir_filter<Tap>;
    with_taps(
        bind_block<Block>(
            module, block_name,
            "Moves `center_freq` to 0 Hz, filters and decimates, as the stock block of this name.\n"
            "The message port \"freq\" retunes it.",
            [=](int64_t decimation, const py::object& taps, double center_freq,
                double sampling_freq, int64_t vlen, name device) {
                return Block::make(decimation, taps_from<Tap>(block_name, taps), center_freq,
                                   sampling_freq, vlen, device);
            },
            "decimation"_a, "taps"_a, "center_freq"_a, "sampling_freq"_a, "vlen"_a = 1))
        .def("set_center_freq", &Block::set_center_freq, "center_freq"_a, without_gil())
        .def("center_freq", &Block::center_freq, without_gil());
}

template <class Block>
void bind_plain(py::module_& module, const char* block_name, const char* doc)
{
    bind_block<Block>(module, block_name, doc, &Block::make, "vlen"_a = 1);
}

} // namespace

void bind_stock(py::module_& module)
{
    bind_fir<gr_complex, float>(module, "fir_filter_ccf");
    bind_fir<gr_complex, gr_complex>(module, "fir_filter_ccc");
    bind_fir<float, float>(module, "fir_filter_fff");
    bind_xlating<float>(module, "freq_xlating_fir_filter_ccf");
    bind_xlating<gr_complex>(module, "freq_xlating_fir_filter_ccc");
    using resampler = rational_resampler_ccf;
    with_taps(
        bind_block<resampler>(
            module, "rational_resampler_ccf",
            "Changes the rate by interpolation / decimation, as filter.rational_resampler_ccf.",
            [](int64_t interpolation, int64_t decimation, const py::object& taps,
               float fractional_bw, int64_t vlen, name device) {
                return resampler::make(interpolation, decimation,
                                       taps_from<float>("rational_resampler_ccf", taps),
                                       fractional_bw, vlen, device);
            },
            "interpolation"_a, "decimation"_a, "taps"_a = std::vector<float>{},
            "fractional_bw"_a = 0.0, "vlen"_a = 1))
        .def("interpolation", &resampler::interpolation)
        .def("decimation", &resampler::decimation);

    bind_plain<add_cc>(module, "add_cc", "The sum of its inputs, as blocks.add_cc.");
    bind_plain<sub_cc>(module, "sub_cc", "The first input less the others, as blocks.sub_cc.");
    bind_plain<multiply_cc>(module, "multiply_cc",
                            "The product of its inputs, as blocks.multiply_cc.");
    bind_plain<multiply_conjugate_cc>(
        module, "multiply_conjugate_cc",
        "The first input times the second's conjugate, as blocks.multiply_conjugate_cc.");
    bind_plain<complex_to_mag_squared>(module, "complex_to_mag_squared",
                                       "|x|^2, as blocks.complex_to_mag_squared.");
    bind_block<multiply_const_cc>(module, "multiply_const_cc", "k x, as blocks.multiply_const_cc.",
                                  &multiply_const_cc::make, "k"_a, "vlen"_a = 1)
        .def("set_k", &multiply_const_cc::set_k, "k"_a, without_gil())
        .def("k", &multiply_const_cc::k, without_gil());
    bind_block<nlog10_ff>(module, "nlog10_ff", "n log10(x) + k, as blocks.nlog10_ff.",
                          &nlog10_ff::make, "n"_a = 1.0, "vlen"_a = 1, "k"_a = 0.0);
    bind_block<quadrature_demod_cf>(
        module, "quadrature_demod_cf",
        "`gain` times the phase step in each of `vlen` lanes, as analog.quadrature_demod_cf.",
        &quadrature_demod_cf::make, "gain"_a, "vlen"_a = 1)
        .def("set_gain", &quadrature_demod_cf::set_gain, "gain"_a, without_gil())
        .def("gain", &quadrature_demod_cf::gain, without_gil());
}

} // namespace gr::gpudsp::python
