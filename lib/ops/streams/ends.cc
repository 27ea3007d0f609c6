#include "ops/streams/ends.h"

#include "core/support.h"

namespace gr::gpudsp {
namespace {

class null_sink final : public op {
public:
    using op::op;

private:
    void process(const op_call& /*call*/) override {}
};

class null_source final : public op {
public:
    using op::op;

private:
    void process(const op_call& call) override
    {
        if (queue().is_dry_run())
            return;
        for (void* output : call.outputs)
            queue().zero(output, call.items * shape().outputs[0].item_bytes());
    }
};

} // namespace

std::unique_ptr<op> make_null_sink(int64_t itemsize, const std::string& device)
{
    op_shape shape{"null_sink", {raw_port("null_sink", itemsize)}, {}};
    shape.more_inputs = true;
    return std::make_unique<null_sink>(shape, device);
}

std::unique_ptr<op> make_null_source(int64_t itemsize, const std::string& device)
{
    op_shape shape{"null_source", {}, {raw_port("null_source", itemsize)}};
    shape.more_outputs = true;
    return std::make_unique<null_source>(shape, device);
}

} // namespace gr::gpudsp
