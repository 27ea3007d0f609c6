#include "bindings/common.h"

#include "device/backends.h"
#include "runtime/failures.h"

namespace gr::gpudsp::python {
namespace {

/// Runs when Python has finished, so that the script's files are flushed and its handlers have run.
void exit_if_failed()
{
    if (failed_blocks().empty())
        return;
    std::fflush(nullptr);
    std::_Exit(1);
}

void bind_devices(py::module_& module)
{
    py::class_<device, std::unique_ptr<device, py::nodelete>>(module, "Device")
        .def_property_readonly("name", &device::name)
        .def_property_readonly("description", &device::description)
        .def_property_readonly("total_bytes", &device::total_bytes)
        .def_property_readonly("free_bytes", &device::free_bytes);
    module.def(
        "open_device", [](or_none<std::string> name) { return &device::open(or_empty(name)); },
        "name"_a = py::none(), py::return_value_policy::reference);
    module.def("transferred",
               [] { return std::pair(transferred().uploaded, transferred().downloaded); });
    module.def("cuda_obstacle", &cuda_obstacle);
    module.def("cuda_facts", [] {
        const cuda_facts facts = query_cuda();
        return std::tuple(facts.runtime, facts.driver, facts.architectures, facts.gpus);
    });
    module.def("fail_fake_operation", &fail_fake_operation);
}

} // namespace

PYBIND11_MODULE(_native, module)
{
    py::module_::import("gnuradio.gr");
    Py_AtExit(exit_if_failed);
    module.attr("version") = GPUDSP_VERSION;
    module.def("failed_blocks", &failed_blocks);
    module.def("throw_failure_of", &throw_failure_of);
    bind_devices(module);
    bind_base_block(module);
    bind_user_block(module);
    bind_transforms(module);
    bind_spectral(module);
    bind_adaptive(module);
    bind_stock(module);
    bind_streams(module);
    bind_propagation(module);
    bind_benchmark_peers(module);
}

} // namespace gr::gpudsp::python
