#include "bindings/common.h"

#include "solvers/field/solver.h"

namespace gr::gpudsp::python {

namespace {

template <class Result>
auto taking_term(Result (field_solver::*set)(const void*, bool))
{
    return [set](field_solver& self, const py::array& values, bool per_component) {
        const void* data = values.data();
        const py::gil_scoped_release released;
        return (self.*set)(data, per_component);
    };
}

auto reporting(descent_report (field_solver::*work)())
{
    return [work](field_solver& self) {
        const descent_report r = (self.*work)();
        return std::tuple(r.energy, r.residual, r.scale, r.chemical_potentials, r.is_stuck);
    };
}

auto measured(field_solver& self, const std::vector<double>& strengths)
{
    std::vector<std::array<double, 12>> rows;
    for (const field_measures& m : self.measure(strengths))
        rows.push_back({m.norm, m.kinetic, m.potential, m.interaction, m.at_box_edge,
                        m.at_band_edge, m.position[0], m.position[1], m.position[2],
                        m.squared_position[0], m.squared_position[1], m.squared_position[2]});
    return rows;
}

} // namespace

void bind_solver(py::module_& module)
{
    py::class_<field_solver>(module, "FieldSolver")
        .def(py::init([](const std::vector<int64_t>& shape, const std::vector<double>& spacing,
                         const std::vector<std::vector<double>>& interaction, double rotation,
                         name method, int64_t drives, name dtype, name device) {
            return field_solver::make({shape, spacing, interaction, rotation, method, drives},
                                      dtype, device);
        }))
        .def("set_potential", taking_term(&field_solver::set_potential))
        .def("set_gain", taking_term(&field_solver::set_gain))
        .def("add_drive", taking_term(&field_solver::add_drive))
        .def("set_field",
             [](field_solver& self, const py::array& values) { self.set_field(values.data()); })
        .def("get_field",
             [](field_solver& self, py::array values) { self.get_field(values.mutable_data()); })
        .def("guess", &field_solver::guess, without_gil())
        .def("perturb", &field_solver::perturb, without_gil())
        .def("normalise", &field_solver::normalise, without_gil())
        .def("keep", &field_solver::keep, without_gil())
        .def("swap_with_kept", &field_solver::swap_with_kept)
        .def("squared_distance_to_kept", &field_solver::squared_distance_to_kept, without_gil())
        .def("advance", &field_solver::advance, without_gil())
        .def("measure", &measured, without_gil())
        .def("begin_descent", reporting(&field_solver::begin_descent), without_gil())
        .def("descend", reporting(&field_solver::descend), without_gil())
        .def("refresh_descent", reporting(&field_solver::refresh_descent), without_gil());
}

} // namespace gr::gpudsp::python
