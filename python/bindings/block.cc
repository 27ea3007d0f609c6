// The blocks' base class, and the way to their ops that gpudsp.ops takes.

#include "bindings/common.h"

#include "base/notify.h"

namespace gr::gpudsp::python {
namespace {

using addresses = std::vector<uintptr_t>;

char* pointer(uintptr_t address)
{
    return reinterpret_cast<char*>(address); // NOLINT(performance-no-int-to-ptr)
}

auto described(const std::vector<port>& ports)
{
    std::vector<std::pair<std::string, std::vector<int64_t>>> all;
    all.reserve(ports.size());
    for (const port& each : ports)
        all.emplace_back(each.type.name(), each.dims);
    return all;
}

/// The results were sized before the op was held.
void require_unchanged(const op& target, int64_t items, int64_t produced)
{
    if (target.outputs_for(items) != produced)
        throw std::runtime_error(target.shape().name + ": another thread used it during this call");
}

std::vector<int64_t> outputs_of_all(op& target, const std::vector<const void*>& in,
                                    const std::vector<void*>& out, int64_t items)
{
    op_counts done = target.run(in, out, items);
    if (target.traits().counts_vary && target.shape().irregular_rate > 0 && done.taken[0] < items)
        throw std::runtime_error(target.shape().name +
                                 ": its clock ran at over twice its rate; is the input too large?");
    return std::move(done.produced);
}

/// These two return the items that the first output got.
int64_t run_on_device(op& target, const addresses& inputs, const addresses& outputs, int64_t items,
                      int64_t produced)
{
    std::vector<const void*> in(inputs.size());
    std::vector<void*> out(outputs.size());
    std::transform(inputs.begin(), inputs.end(), in.begin(), pointer);
    std::transform(outputs.begin(), outputs.end(), out.begin(), pointer);
    const auto lock = target.hold();
    require_unchanged(target, items, produced);
    return outputs_of_all(target, in, out, items).at(0);
}

int64_t run_from_host(op& target, const addresses& inputs, const addresses& outputs, int64_t items,
                      int64_t produced)
{
    if (target.device().is_host()) {
        produced = run_on_device(target, inputs, outputs, items, produced);
        target.conclude();
        return produced;
    }
    const auto lock = target.hold();
    require_unchanged(target, items, produced);
    const op_shape& shape = target.shape();
    std::vector<memory> held;
    const auto on_device = [&](int64_t bytes) {
        return held.emplace_back(target.device().allocate(std::max<int64_t>(bytes, 1))).get();
    };
    std::vector<const void*> in;
    std::vector<void*> out;
    for (size_t i = 0; i < inputs.size(); i++) {
        const int64_t bytes =
            items * shape.inputs[std::min(i, shape.inputs.size() - 1)].item_bytes();
        char* copy = on_device(bytes);
        target.queue().upload(copy, pointer(inputs[i]), bytes);
        in.push_back(copy);
    }
    for (size_t i = 0; i < outputs.size(); i++)
        out.push_back(on_device(produced * shape.outputs[i].item_bytes()));
    const std::vector<int64_t> given = outputs_of_all(target, in, out, items);
    for (size_t i = 0; i < outputs.size(); i++)
        target.queue().download(pointer(outputs[i]), out[i],
                                given[i] * shape.outputs[i].item_bytes());
    produced = given.at(0);
    target.queue().finish();
    target.conclude();
    return produced;
}

/// Offers one array, on the op's device or on the host, with no output connected.
std::vector<op_message> serve_array(op& target, uintptr_t address, int64_t items, bool on_host,
                                    bool is_last)
{
    const auto lock = target.hold();
    op_offer given{{items}, INT_MAX, is_last, {pointer(address)}};
    memory uploaded;
    if (const int64_t bytes = items * target.shape().inputs[0].item_bytes();
        on_host && bytes > 0 && !target.device().is_host()) {
        uploaded = target.device().allocate(bytes);
        target.queue().upload(uploaded.get(), pointer(address), bytes);
        given.inputs[0] = uploaded.get();
    }
    do { // an op may take a long array in several calls
        const int64_t taken = target.serve(given).taken.at(0);
        if (taken == 0 && given.available[0] > 0)
            throw std::logic_error(target.shape().name + " left a part of the array");
        given.available[0] -= taken;
        given.inputs[0] = static_cast<const char*>(given.inputs[0]) +
                          taken * target.shape().inputs[0].item_bytes();
    } while (given.available[0] > 0);
    if (on_host)
        target.queue().finish();
    if (is_last)
        target.restart();
    return target.take_messages();
}

} // namespace

void bind_base_block(py::module_& module)
{
    py::class_<op_message>(module, "Report")
        .def_readonly("fields", &op_message::fields)
        .def_property_readonly("samples", [](const op_message& self) -> py::object {
            if (!self.samples)
                return py::none();
            return py::array_t<std::complex<float>>(py::ssize_t(self.samples->size()),
                                                    self.samples->data());
        });
    py::class_<op, std::unique_ptr<op, py::nodelete>>(module, "NativeOp")
        .def_property_readonly("inputs",
                               [](const op& self) { return described(self.shape().inputs); })
        .def_property_readonly("outputs",
                               [](const op& self) { return described(self.shape().outputs); })
        .def_property_readonly("more_inputs",
                               [](const op& self) { return self.shape().more_inputs; })
        .def_property_readonly("step", [](const op& self) { return self.shape().step; })
        .def_property_readonly("frame_in", [](const op& self) { return self.shape().frame_in; })
        .def_property_readonly("frame_out", [](const op& self) { return self.shape().frame_out; })
        .def_property_readonly("irregular_rate",
                               [](const op& self) { return self.shape().irregular_rate; })
        .def_property_readonly("lead_in", [](const op& self) { return self.shape().lead_in; })
        .def_property_readonly("delay", [](const op& self) { return self.shape().delay; })
        .def_property_readonly("counts_vary",
                               [](const op& self) { return self.traits().counts_vary; })
        .def_property_readonly("stream",
                               [](const op& self) { return uintptr_t(self.queue().cuda_stream()); })
        .def("serve_array", &serve_array, without_gil())
        .def("outputs_for", &op::outputs_for)
        .def("run_on_device", &run_on_device, without_gil())
        .def("run_from_host", &run_from_host, without_gil());

    py::class_<block, gr::block, gr::basic_block, std::shared_ptr<block>>(
        module, "block", "What every gpudsp block has.")
        .def("device", &block::device, "Where the block runs: \"cpu\" or \"cuda:N\".")
        .def("reset", &block::reset, without_gil(),
             "Forgets history, and whatever the block has learnt or counted.")
        .def("set_buffer_bytes", &block::set_buffer_bytes, "bytes"_a,
             "Sizes the block's buffers, from the next start on; 0 restores the default.")
        .def(
            "warn_not_settable",
            [](const block& self, name parameter, const py::object& value) {
                notify(self.alias() + ": " + parameter +
                       " cannot change once the block is made, so the value " +
                       std::string(py::str("{!s:.60}").format(value)) + " has no effect");
            },
            "parameter"_a, "value"_a,
            "What Companion calls when a variable changes that the block cannot follow.")
        .def("_op", &block::op, py::return_value_policy::reference_internal)
        .def("_in_use", [](const block& self) { return self.weak_from_this().use_count() > 1; });
}

} // namespace gr::gpudsp::python
