#include "bindings/common.h"

#include <gnuradio/gpudsp/adaptive.h>

namespace gr::gpudsp::python {
namespace {

/// A getter's values as an array, with a row a lane when there are several.
template <class T>
auto by_lane(std::vector<T> (lattice::*get)())
{
    return [get](lattice& self) -> py::array {
        const std::vector<T> values = [&] {
            const py::gil_scoped_release released;
            return (self.*get)();
        }();
        py::array_t<T> flat(py::ssize_t(values.size()), values.data());
        const std::vector<int64_t>& lanes = self.op().shape().inputs[0].dims;
        return lanes.empty() ? py::array(flat) : flat.reshape({lanes[0], int64_t(-1)});
    };
}

} // namespace

void bind_adaptive(py::module_& module)
{
    bind_block<lattice>(
        module, "lattice",
        "A gradient adaptive lattice with a normalised ladder, parallel in time.\n\n"
        "Inputs: reference, desired. Outputs: error and, optionally, estimate.\n"
        "Without a `floor`, it follows a hundredth of the reference's power.\n"
        "`vlen` runs that many independent filters.",
        &lattice::make, "stages"_a, "mu_lattice"_a = 1e-4, "mu_ladder"_a = 1e-3, "beta"_a = 0.999,
        "floor"_a = py::none(), "vlen"_a = 1, "dtype"_a = "cf32")
        .def("reflection", by_lane(&lattice::reflection), "Each stage's reflection coefficient.")
        .def("taps", by_lane(&lattice::taps), "The stages + 1 ladder taps.")
        .def("error_power", by_lane(&lattice::error_power),
             "The error's power after each ladder tap, smoothed by beta.")
        .def("set_mu_lattice", &lattice::set_mu_lattice, "mu_lattice"_a, without_gil())
        .def("set_mu_ladder", &lattice::set_mu_ladder, "mu_ladder"_a, without_gil())
        .def("set_frozen", &lattice::set_frozen, "frozen"_a, without_gil(),
             "A frozen lattice filters without adapting.")
        .def("mu_lattice", &lattice::mu_lattice, without_gil())
        .def("mu_ladder", &lattice::mu_ladder, without_gil())
        .def("frozen", &lattice::frozen, without_gil());

    bind_block<canceller>(
        module, "canceller",
        "What a least-squares fit of `taps` delays of the reference leaves of the desired "
        "signal.\n\n"
        "Inputs: reference, desired. Each `interval` samples get a fit of their own.\n"
        "`lead` delays the desired input, and so the output, for a reference that arrives late.",
        &canceller::make, "taps"_a, "interval"_a, "lead"_a = 0);

    bind_block<squared_error>(module, "squared_error",
                              "The \"sum\", \"mse\" or \"rmse\" of two inputs' difference over "
                              "each window, in each lane.",
                              &squared_error::make, "window"_a, "mode"_a = "rmse", "vlen"_a = 1,
                              "dtype"_a = "cf32");
}

} // namespace gr::gpudsp::python
