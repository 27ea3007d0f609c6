#include "bindings/common.h"

#include "ops/propagation/field_solver.h"

namespace gr::gpudsp::python {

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

} // namespace gr::gpudsp::python
