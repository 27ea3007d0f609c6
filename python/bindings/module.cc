#include "bindings/common.h"

#include "device/compiled_kernel.h"
#include "device/compiler_facts.h"
#include "runtime/adapter/failures.h"
#include "runtime/plan/draining.h"
#include "runtime/plan/run_plan.h"
#include "runtime/plan/stock_buffers.h"

#include <gnuradio/gpudsp/spectral.h>
#include <gnuradio/top_block.h>

namespace gr::gpudsp::python {
namespace {

/// Runs when Python has finished, so that the script's files are flushed and its handlers have run.
void exit_if_failed()
{
    if (uncollected_failures().empty())
        return;
    std::fflush(nullptr);
    std::_Exit(1);
}

void bind_failures(py::module_& module)
{
    py::class_<failure>(module, "Failure")
        .def_readonly("serial", &failure::serial)
        .def_readonly("block", &failure::block)
        .def_property_readonly("message",
                               [](const failure& self) { return py::bytes(self.message); });
    module.def("failed_blocks", &uncollected_failures);
    module.def("forget_failures",
               [](const std::vector<uint64_t>& serials) { collect_failures(serials); });
    module.def("raise_failures", [](const std::vector<uint64_t>& serials) {
        if (const std::exception_ptr first = collect_failures(serials))
            std::rethrow_exception(first);
    });
    module.def(
        "drain",
        [](const top_block& flowgraph, int milliseconds) {
            drain(flowgraph, std::chrono::milliseconds(milliseconds));
        },
        without_gil());
    module.def("note_buffer_maxima", &note_buffer_maxima);
    module.def("block_ids", &block_ids);
    module.def("cut_recordings_short", &cut_recordings_short);
    module.def("blocks_started", &run_plan::joins_so_far);
}

void bind_devices(py::module_& module)
{
    py::class_<device, std::unique_ptr<device, py::nodelete>>(module, "Device")
        .def_property_readonly("name", &device::name)
        .def_property_readonly("description", &device::description)
        .def_property_readonly("total_bytes", &device::total_bytes)
        .def_property_readonly("free_bytes", &device::free_bytes)
        .def_property_readonly("takes_host_pointers", &device::takes_host_pointers)
        .def("resources", [](device& self) {
            self.activate();
            const cuda_resources has = query_resources();
            return std::tuple(has.architecture, has.multiprocessors, has.shared_bytes,
                              compiler_target(self).has_value());
        });
    module.def(
        "open_device", [](or_none<std::string> name) { return &device::open(or_empty(name)); },
        "name"_a = py::none(), py::return_value_policy::reference);
    module.def("transferred",
               [] { return std::pair(transferred().uploaded, transferred().downloaded); });
    module.def("compiler_obstacle", &compiler_obstacle);
    module.def("cuda_obstacle", &cuda_obstacle);
    module.def("cuda_facts", [] {
        const cuda_facts facts = query_cuda();
        return std::tuple(facts.runtime, facts.driver, facts.architectures, facts.gpus);
    });
#ifdef GPUDSP_WITH_FAKE_DEVICE
    module.def("fail_fake_operation", &fail_fake_operation);
#endif
}

} // namespace

PYBIND11_MODULE(_native, module)
{
    py::module_::import("gnuradio.gr");
    Py_AtExit(exit_if_failed);
    module.attr("version") = GPUDSP_VERSION;
    bind_failures(module);
    bind_devices(module);
    bind_base_block(module);
    bind_user_block(module);
    bind_declared_blocks(module);
    bind_streams(module);
    bind_accelerate(module);
    bind_coder_objects(module);
    bind_solver(module);
    module.def("channel_of", &channel_of,
               "The channel nearest to `frequency`, in a band of `sample_rate` around `center`.",
               "frequency"_a, "channels"_a, "sample_rate"_a, "center"_a = 0.0);
}

} // namespace gr::gpudsp::python
