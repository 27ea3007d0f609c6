// What accelerate() needs of a flowgraph and of our blocks, beyond the public bindings.

#include "bindings/common.h"

#include "blocks/calibration.h"
#include "blocks/file_sink.h"
#include "blocks/stock_noise.h"
#include "blocks/stream_comparison.h"
#include "fft/fftw_plan.h"
#include "ops/filter/filter_job.h"
#include "ops/streams/throttle.h"
#include "runtime/adapter/block_state.h"
#include "runtime/gnuradio_internals.h"
#include "runtime/plan/block_kinds.h"
#include "runtime/plan/rates.h"

#include <gnuradio/top_block.h>

namespace gr::gpudsp::python {
namespace {

/// As pairs of (block, port).
template <class Edges>
py::list ends_of(const Edges& edges)
{
    const auto end = [](const auto& endpoint) {
        return py::make_tuple(std::dynamic_pointer_cast<gr::block>(endpoint.block()),
                              endpoint.port());
    };
    py::list all;
    for (const auto& edge : edges)
        all.append(py::make_tuple(end(edge.src()), end(edge.dst())));
    return all;
}

void bind_comparison(py::module_& module)
{
    using findings = stream_comparison::findings;
    py::class_<findings>(module, "Findings")
        .def_readonly("items", &findings::items)
        .def_readonly("compared", &findings::compared)
        .def_readonly("error_energy", &findings::error_energy)
        .def_readonly("stock_energy", &findings::stock_energy)
        .def_readonly("odd_values", &findings::odd_values)
        .def_readonly("first_error", &findings::first_error)
        .def_readonly("unmatched_tags", &findings::unmatched_tags)
        .def_readonly("first_unmatched_tag", &findings::first_unmatched_tag)
        .def_readonly("has_lost_step", &findings::has_lost_step);
    py::class_<stream_comparison, std::shared_ptr<stream_comparison>>(module, "StreamComparison")
        .def(py::init([](int64_t item_bytes, const std::string& dtype, double tolerance,
                         bool stock_may_wait) {
            using values = stream_comparison::values;
            const sample_type type = sample_type::named(dtype);
            const values kind = type.kind == 'f'  ? values::floats
                                : type.bits == 32 ? values::ints
                                : type.bits == 16 ? values::shorts
                                                  : values::bytes;
            return std::make_shared<stream_comparison>(item_bytes, kind, tolerance, stock_may_wait);
        }))
        .def("make_sinks",
             [](stream_comparison& self) {
                 return std::pair(self.make_sink(stream_comparison::ours),
                                  self.make_sink(stream_comparison::stock));
             })
        .def("end_at", &stream_comparison::end_at, without_gil())
        .def("so_far", &stream_comparison::so_far, without_gil());
}

} // namespace

void bind_accelerate(py::module_& module)
{
    bind_comparison(module);
    module.attr("longest_redone_filter") = longest_redone_filter;
    module.def("is_measured_by_fftw", &is_measured_by_fftw);
    module.def("observes_its_input", &observes_its_input);
    module.def("may_read_tags", &may_read_tags);
    module.attr("slowest_throttle_with_long_calls") = throttle_op::slowest_with_long_calls;
    module.def("share_file", &share_file, without_gil());
    module.def("follows_stock_noise", &follows_stock_noise);
    module.def("is_live", &is_live);
    module.def("time_stock_kernels", &time_stock_kernels);
    module.def("time_copies", [](device& on) {
        const copy_times times = time_copies(on);
        return std::pair(times.upload, times.on_device);
    });
    module.def("relative_rates",
               [](const std::vector<std::pair<double, std::vector<size_t>>>& described) {
                   std::vector<rated_block> blocks;
                   blocks.reserve(described.size());
                   for (const auto& [ratio, writers] : described)
                       blocks.push_back({ratio, writers});
                   return relative_rates(blocks);
               });
    module.def("stock_buffer_items", [](const gr::block& writer, int port, int64_t min_items,
                                        int64_t max_items, const std::vector<block_sptr>& readers) {
        return stock_buffer_items(writer, port, {min_items, max_items}, readers);
    });
    module.def(
        "set_stock_role",
        [](block& ours, std::vector<int64_t> input_items, std::vector<int64_t> output_items,
           const std::vector<std::string>& tag_sources) {
            stock_role role{true, std::move(input_items), std::move(output_items)};
            for (const std::string& name : tag_sources)
                role.tag_sources.push_back(pmt::mp(name));
            const auto lock = ours.op().hold(); // a locked flowgraph's last call may be under way
            state_of(ours).role = std::move(role);
        },
        without_gil());
    module.def(
        "place_tags",
        [](block& ours, double rate, int64_t shift) {
            const auto lock = ours.op().hold();
            state_of(ours).role.tags = {rate, shift};
        },
        without_gil());
    module.def("flat_edges", [](const hier_block2& nested) {
        const flowgraph_sptr flat = flattened(nested);
        return py::make_tuple(ends_of(flat->edges()), ends_of(flat->msg_edges()));
    });

    // A block outlives its Python object while a flowgraph has it.
    using weak_block = std::weak_ptr<basic_block>;
    py::class_<weak_block>(module, "WeakBlock")
        .def(py::init([](basic_block& any) { return any.weak_from_this(); }))
        // pybind11 takes up to 0.1 ms to find the base of a stock block, so these spare searches.
        .def("unique_id",
             [](const weak_block& self) { return basic_block_sptr(self)->unique_id(); })
        .def("scheduler_settings",
             [](const weak_block& self) {
                 const block_sptr any = cast_to_block_sptr(basic_block_sptr(self));
                 return std::tuple(any->tag_propagation_policy(), any->sample_delay(0),
                                   any->is_set_max_noutput_items() ? any->max_noutput_items() : 0);
             })
        .def(
            "hier_block",
            [](const weak_block& self) { return cast_to_hier_block2_sptr(basic_block_sptr(self)); })
        .def("expired", [](const weak_block& self) { return self.expired(); });
}

} // namespace gr::gpudsp::python
