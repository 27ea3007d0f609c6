#include "bindings/numbers.h"

#include "ops/field_solver.h"

#include <gnuradio/gpudsp/propagation.h>

namespace gr::gpudsp::python {
namespace {

/// One value, or one for each point of `shape`, from anything that broadcasts to it.
std::vector<gr_complexd> factors(name argument, const py::object& any,
                                 const std::vector<int64_t>& shape)
{
    const checks check("split_step");
    check.grid("shape", shape);
    check.range("the number of points in shape", saturating_product(shape), 1, max_item_bytes / 8);
    py::array values = array_for<gr_complexd>("split_step", argument, any);
    const std::vector<int64_t> given(values.shape(), values.shape() + values.ndim());
    const bool flat = given.size() == 1 && given[0] == saturating_product(shape);
    if (values.size() != 1 && !flat) {
        const auto fits = [](int64_t own, int64_t length) { return own == 1 || own == length; };
        check.that(given.size() <= shape.size() &&
                       std::equal(given.rbegin(), given.rend(), shape.rbegin(), fits),
                   "the shape of " + argument, listed(given),
                   "one that broadcasts to " + listed(shape));
        values = py::module_::import("numpy").attr("broadcast_to")(values, shape);
    }
    const packed_array<gr_complexd> packed(values);
    return {packed.data(), packed.data() + packed.size()};
}

void bind_solver(py::module_& module)
{
    py::class_<field_solver>(module, "FieldSolver")
        .def(py::init(&field_solver::make))

        .def("set_potential",
             [](field_solver& self, const py::array& values) { self.set_potential(values.data()); })
        .def("set_field",
             [](field_solver& self, const py::array& values) { self.set_field(values.data()); })
        .def("get_field",
             [](field_solver& self, py::array values) { self.get_field(values.mutable_data()); })
        .def("advance", &field_solver::advance, without_gil())
        .def(
            "measure",
            [](field_solver& self) {
                const field_measures m = self.measure();
                return std::tuple(m.norm, m.kinetic, m.potential, m.interaction, m.at_box_edge,
                                  m.at_band_edge);
            },
            without_gil());
}

} // namespace

void bind_propagation(py::module_& module)
{
    bind_block<split_step>(
        module, "split_step",
        "Takes each item, a field of `components` arrays of `shape`, through `steps` Strang "
        "steps.\n\n"
        "`half_kinetic` is the half step's factor in FFT order, `potential` the whole step's in "
        "space.\n"
        "`nonlinear` multiplies |field|^2 in the exponent. `renormalise` restores the norm each "
        "step.",
        [](const py::object& lengths, const py::object& half_kinetic, const py::object& potential,
           int64_t steps, gr_complexd nonlinear, bool renormalise, name dtype, int64_t components,
           name device) {
            const std::vector<int64_t> shape = shape_from(lengths);
            return split_step::make(shape, factors("half_kinetic", half_kinetic, shape),
                                    factors("potential", potential, shape), steps, nonlinear,
                                    renormalise, dtype, components, device);
        },
        "shape"_a, "half_kinetic"_a, "potential"_a, "steps"_a, "nonlinear"_a = 0.0,
        "renormalise"_a = false, "dtype"_a = "cf64", "components"_a = 1);

    const fibre_link usual;
    module.attr("usual_link") = py::dict("loss_db_km"_a = usual.loss_db_km, "gamma"_a = usual.gamma,
                                         "step_km"_a = usual.step_km);
    bind_block<fibre>(
        module, "fibre",
        "An optical link, with a port for each polarisation. Samples are in sqrt(W).\n\n"
        "`dispersion` is D in ps/(nm km); `beta2`, in ps^2/km, replaces it. `beta3` is in ps^3/km "
        "and\n"
        "`gamma` in 1/(W km). With a `span_km`, an amplifier follows each span. `backward` undoes "
        "the link.\n"
        "The output comes hop() samples at a time, and delay() samples late.",
        [](double sample_rate, double length_km, double loss_db_km, double dispersion,
           or_none<double> beta2, double beta3, double gamma, double wavelength_nm, double step_km,
           double span_km, or_none<double> noise_figure_db, uint64_t seed, int polarisations,
           bool backward, int64_t frame, bool periodic, name dtype, name device) {
            return fibre::make(sample_rate,
                               {length_km, loss_db_km, dispersion, beta2, beta3, gamma,
                                wavelength_nm, step_km, span_km, noise_figure_db, seed,
                                polarisations, backward},
                               frame, periodic, dtype, device);
        },
        "sample_rate"_a, "length_km"_a, "loss_db_km"_a = usual.loss_db_km,
        "dispersion"_a = usual.dispersion, "beta2"_a = py::none(), "beta3"_a = usual.beta3,
        "gamma"_a = usual.gamma, "wavelength_nm"_a = usual.wavelength_nm,
        "step_km"_a = usual.step_km, "span_km"_a = usual.span_km, "noise_figure_db"_a = py::none(),
        "seed"_a = 0, "polarisations"_a = 1, "backward"_a = false, "frame"_a = 0,
        "periodic"_a = false, "dtype"_a = "cf32")
        .def("delay", &fibre::delay)
        .def("hop", &fibre::hop);

    bind_solver(module);
}

} // namespace gr::gpudsp::python
