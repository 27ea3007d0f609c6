// The op behind a block that is written in Python.

#include "bindings/common.h"

namespace gr::gpudsp::python {
namespace {

/// Has work(inputs, outputs, taken, produced), start() and stop().
using hooks = py::object;

class python_op final : public op {
public:
    python_op(const op_shape& shape, hooks calls, const std::string& device)
        : op(shape, device), d_hooks(new hooks(std::move(calls)), [](const hooks* held) {
              const py::gil_scoped_acquire gil;
              delete held;
          })
    {
    }

    using op::set_frame;

private:
    bool finished() const override { return d_finished; }
    int64_t completed(int64_t /*items*/) override { return d_completed; }

    void on_restart() override
    {
        d_finished = false;
        const py::gil_scoped_acquire gil;
        d_hooks->attr("start")();
    }
    void conclude() override
    {
        py::gil_scoped_acquire gil;
        if (std::exchange(d_keeps_thread_state, false))
            gil.dec_ref();
        d_hooks->attr("stop")();
    }

    void process(const op_call& call) override
    {
        if (!device().is_cuda()) // the host is about to touch the samples itself
            queue().finish();
        py::gil_scoped_acquire gil;
        // Else Python's state for this thread, and CuPy's with it, is built anew for every call.
        if (!std::exchange(d_keeps_thread_state, true))
            gil.inc_ref();
        py::list inputs, outputs;
        for (const void* each : call.inputs)
            inputs.append(uintptr_t(each));
        for (const void* each : call.outputs)
            outputs.append(uintptr_t(each));
        const auto produced =
            d_hooks->attr("work")(inputs, outputs, call.items, call.produced).cast<int64_t>();
        d_finished = produced < 0;
        d_completed = std::max<int64_t>(produced, 0) / shape().frame_out * shape().frame_in;
    }

    std::shared_ptr<hooks> d_hooks;
    int64_t d_completed = 0;
    bool d_finished = false, d_keeps_thread_state = false;
};

class user_block final : public block {
public:
    using block::add_item_tag;
    using block::get_tags_in_range;
    explicit user_block(std::unique_ptr<gpudsp::op> op) : block(std::move(op)) {}

    void set_frame(int64_t frame_in, int64_t frame_out)
    {
        op_as<python_op>().set_frame(frame_in, frame_out);
    }
};

std::vector<port> raw_ports(const std::vector<int64_t>& item_bytes)
{
    std::vector<port> ports;
    ports.reserve(item_bytes.size());
    for (const int64_t bytes : item_bytes)
        ports.emplace_back("ru8", std::vector{bytes});
    return ports;
}

} // namespace

void bind_user_block(py::module_& module)
{
    block_class<user_block>(module, "UserBlock")
        .def(py::init([](const std::string& name, const std::vector<int64_t>& inputs,
                         const std::vector<int64_t>& outputs, int64_t frame_in, int64_t frame_out,
                         const hooks& calls, const std::string& device) {
            const op_shape shape{name, raw_ports(inputs), raw_ports(outputs), frame_in, frame_out};
            return gnuradio::make_block_sptr<user_block>(
                std::make_unique<python_op>(shape, calls, device));
        }))
        .def("add_item_tag",
             [](user_block& self, unsigned port, uint64_t offset, const pmt::pmt_t& key,
                const pmt::pmt_t& value) { self.add_item_tag(port, offset, key, value); })
        .def("set_frame", &user_block::set_frame)
        .def("get_tags_in_range",
             [](user_block& self, unsigned port, uint64_t begin, uint64_t end) {
                 std::vector<tag_t> tags;
                 self.get_tags_in_range(tags, port, begin, end);
                 return tags;
             });
}

} // namespace gr::gpudsp::python
