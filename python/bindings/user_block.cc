// The ops behind blocks that are written in Python.

#include "bindings/common.h"

#include "runtime/adapter/failures.h"

namespace gr::gpudsp::python {
namespace {

/// A Hooks object of _user_blocks/hooks.py.
class hooks {
public:
    explicit hooks(py::object calls)
        : d_calls(new py::object(std::move(calls)), [](const py::object* held) {
              const py::gil_scoped_acquire gil;
              delete held;
          })
    {
    }

    void start()
    {
        const py::gil_scoped_acquire gil;
        d_calls->attr("start")();
    }
    void stop()
    {
        py::gil_scoped_acquire gil;
        if (std::exchange(d_keeps_thread_state, false))
            gil.dec_ref();
        d_calls->attr("stop")();
    }
    /// From the block's own thread.
    template <class Result, class... Arguments>
    Result call(const char* method, const Arguments&... arguments)
    {
        py::gil_scoped_acquire gil;
        // Else Python's state for this thread, and CuPy's with it, is built anew for every call.
        if (!std::exchange(d_keeps_thread_state, true))
            gil.inc_ref();
        return d_calls->attr(method)(arguments...).template cast<Result>();
    }

private:
    std::shared_ptr<py::object> d_calls;
    bool d_keeps_thread_state = false;
};

template <class Pointer>
std::vector<uintptr_t> addresses_of(const std::vector<Pointer>& pointers)
{
    std::vector<uintptr_t> addresses(pointers.size());
    std::transform(pointers.begin(), pointers.end(), addresses.begin(),
                   [](Pointer each) { return uintptr_t(each); });
    return addresses;
}

class python_op : public op {
public:
    python_op(std::shared_ptr<hooks> calls, const op_shape& shape, const std::string& device,
              op_traits traits = {})
        : op(shape, device, std::move(traits)), d_hooks(std::move(calls))
    {
    }

protected:
    void wait_if_host_computes()
    {
        if (!device().is_cuda())
            queue().finish();
    }

    std::shared_ptr<hooks> d_hooks;
    bool d_finished = false;

private:
    bool finished() const override { return d_finished; }
    void on_restart() override
    {
        d_finished = false;
        d_hooks->start();
    }
    void conclude() override { d_hooks->stop(); }
};

class fixed_rate_op final : public python_op {
public:
    using op::set_frame;
    using python_op::python_op;

private:
    int64_t completed(int64_t /*items*/) override { return d_completed; }
    void process(const op_call& call) override
    {
        wait_if_host_computes();
        const auto produced =
            d_hooks->call<int64_t>("work", addresses_of(call.inputs), addresses_of(call.outputs),
                                   call.items, call.produced);
        d_finished = produced < 0;
        d_completed = std::max<int64_t>(produced, 0) / shape().frame_out * shape().frame_in;
    }

    int64_t d_completed = 0;
};

class general_op final : public python_op {
public:
    general_op(std::shared_ptr<hooks> calls, const op_shape& shape, bool drains,
               const std::string& device)
        : python_op(std::move(calls), shape, device, traits_for(drains))
    {
        set_pace(1, 1);
    }

    void set_pace(double rate, int64_t multiple)
    {
        op_shape changed = shape();
        changed.irregular_rate = rate;
        changed.frame_out = multiple;
        reshape(changed);
    }
    void keep_tags_apart(bool is_wanted) { d_keeps_tags_apart = is_wanted; }

private:
    static op_traits traits_for(bool drains)
    {
        op_traits traits;
        traits.counts_vary = traits.keeps_tags_at_rate = true;
        traits.drains = drains;
        return traits;
    }

    bool passes_tags(int from, int to) const override { return !d_keeps_tags_apart || from == to; }
    std::vector<int64_t> needs(size_t inputs) override
    {
        return d_hooks->call<std::vector<int64_t>>("needs", inputs);
    }
    op_counts work(const op_offer& given) override
    {
        wait_if_host_computes();
        op_counts done;
        std::tie(done.taken, done.produced, d_finished) =
            d_hooks->call<std::tuple<std::vector<int64_t>, std::vector<int64_t>, bool>>(
                "serve", addresses_of(given.inputs), addresses_of(given.outputs), given.available,
                given.room, given.is_last);
        return done;
    }

    bool d_keeps_tags_apart = false;
};

class user_block final : public block {
public:
    using block::add_item_tag;
    using block::get_tags_in_range;
    user_block(std::unique_ptr<gpudsp::op> op, std::shared_ptr<hooks> calls)
        : block(std::move(op)), d_hooks(std::move(calls))
    {
    }

    void take_messages(const pmt::pmt_t& port)
    {
        set_msg_handler(port, [this, port](const pmt::pmt_t& message) {
            run_unless_failed(*this, [&] {
                const auto lock = op().hold();
                d_hooks->call<void>("handle", port, message);
            });
        });
    }

private:
    std::shared_ptr<hooks> d_hooks;
};

std::vector<port> raw_ports(const std::vector<int64_t>& item_bytes)
{
    std::vector<port> ports;
    ports.reserve(item_bytes.size());
    for (const int64_t bytes : item_bytes)
        ports.emplace_back("ru8", std::vector{bytes});
    return ports;
}

std::shared_ptr<user_block> make_user_block(name block_name, const std::vector<int64_t>& inputs,
                                            const std::vector<int64_t>& outputs,
                                            or_none<std::pair<int64_t, int64_t>> frame, bool drains,
                                            const py::object& python_hooks, name device)
{
    const auto calls = std::make_shared<hooks>(python_hooks);
    op_shape shape{block_name, raw_ports(inputs), raw_ports(outputs)};
    if (!frame)
        return gnuradio::make_block_sptr<user_block>(
            std::make_unique<general_op>(calls, shape, drains, device), calls);
    std::tie(shape.frame_in, shape.frame_out) = *frame;
    return gnuradio::make_block_sptr<user_block>(
        std::make_unique<fixed_rate_op>(calls, shape, device), calls);
}

} // namespace

void bind_user_block(py::module_& module)
{
    block_class<user_block>(module, "UserBlock")
        .def(py::init(&make_user_block))
        .def(
            "add_item_tag",
            [](user_block& self, unsigned port, uint64_t offset, const pmt::pmt_t& key,
               const pmt::pmt_t& value, or_none<pmt::pmt_t> source) {
                self.add_item_tag(port, offset, key, value, source.value_or(pmt::PMT_F));
            },
            "which_output"_a, "abs_offset"_a, "key"_a, "value"_a, "srcid"_a = py::none())
        .def("add_item_tag", [](user_block& self, unsigned port,
                                const tag_t& tag) { self.add_item_tag(port, tag); })
        .def("get_tags_in_range",
             [](user_block& self, unsigned port, uint64_t begin, uint64_t end) {
                 std::vector<tag_t> tags;
                 self.get_tags_in_range(tags, port, begin, end);
                 return tags;
             })
        .def("take_messages", &user_block::take_messages)
        .def("set_frame",
             [](user_block& self, int64_t frame_in, int64_t frame_out) {
                 dynamic_cast<fixed_rate_op&>(self.op()).set_frame(frame_in, frame_out);
             })
        .def("set_pace",
             [](user_block& self, double rate, int64_t multiple) {
                 dynamic_cast<general_op&>(self.op()).set_pace(rate, multiple);
                 self.set_relative_rate(self.op().shape().outputs.empty() ? 1 : rate);
             })
        .def("keep_tags_apart", [](user_block& self, bool is_wanted) {
            dynamic_cast<general_op&>(self.op()).keep_tags_apart(is_wanted);
        });
}

} // namespace gr::gpudsp::python
