// What accelerate() needs to know of a flowgraph, and GNU Radio's bindings do not tell.

#include "bindings/common.h"

#include "runtime/gnuradio_internals.h"

#include <gnuradio/top_block.h>

namespace gr::gpudsp::python {
namespace {

/// As pairs of (block, port).
template <class Edges>
py::list listed(const Edges& edges)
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

} // namespace

void bind_flat_graph(py::module_& module)
{
    module.def("flat_edges", [](const top_block& nested) {
        const flowgraph_sptr flat = flattened(nested);
        return py::make_tuple(listed(flat->edges()), listed(flat->msg_edges()));
    });

    // A block outlives its Python object while a flowgraph has it.
    using weak_block = std::weak_ptr<basic_block>;
    py::class_<weak_block>(module, "WeakBlock")
        .def(py::init([](basic_block& any) { return any.weak_from_this(); }))
        .def("expired", [](const weak_block& self) { return self.expired(); });
}

} // namespace gr::gpudsp::python
