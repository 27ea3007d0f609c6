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

class vector_source final : public op {
public:
    vector_source(const port& items, const char* data, int64_t count, bool repeat,
                  const std::string& device)
        : op({"vector_source", {}, {items}}, device), d_item_bytes(items.item_bytes()),
          d_period(count), d_count(count), d_repeat(repeat && count > 0)
    {
        // A short vector is kept many times over, and once more, so that a call takes one copy
        // wherever it begins.
        const int64_t enough = d_repeat ? scratch_items<char>(this->device(), d_item_bytes) / 2 : 0;
        if (count < enough)
            d_count = (divide_up(enough, count) + 1) * count;
        const int64_t bytes = d_count * d_item_bytes;
        char* table = d_table.reserve(this->device(), bytes);
        queue().upload(table, data, count * d_item_bytes);
        for (int64_t filled = count * d_item_bytes; filled < bytes; filled *= 2)
            queue().copy(table + filled, table, std::min(filled, bytes - filled));
        queue().finish();
    }

private:
    bool finished() const override { return !d_repeat && d_position == d_count; }
    int64_t ready(int64_t wanted) override
    {
        return d_repeat ? wanted : std::min(wanted, d_count - d_position);
    }
    void on_reset() override { d_position = 0; }
    void process(const op_call& call) override
    {
        if (queue().is_dry_run())
            return;
        for (int64_t done = 0; done < call.items;) {
            d_position %= d_period;
            const int64_t count = std::min(call.items - done, d_count - d_position);
            queue().copy(call.out<char>() + done * d_item_bytes,
                         d_table.get() + d_position * d_item_bytes, count * d_item_bytes);
            done += count;
            d_position += count;
        }
    }

    int64_t d_item_bytes, d_period, d_count, d_position = 0;
    bool d_repeat;
    device_array<char> d_table;
};

} // namespace

std::unique_ptr<op> make_null_sink(int64_t itemsize, const std::string& device)
{
    op_shape shape{"null_sink", {raw_port("null_sink", itemsize)}, {}};
    shape.more_inputs = true;
    return std::make_unique<null_sink>(shape, device);
}

std::unique_ptr<op> make_vector_source(const void* data, int64_t samples, bool repeat, int64_t vlen,
                                       const std::string& dtype, const std::string& device)
{
    const checks check("vector_source");
    check.range("vlen", vlen, 1, max_item_bytes);
    check.that(samples >= 0 && samples % vlen == 0, "the length of data", samples,
               text("a multiple of vlen, ", vlen));
    return std::make_unique<vector_source>(
        port(check.sample_name("dtype", dtype), vector_dims(vlen)), static_cast<const char*>(data),
        samples / vlen, repeat, device);
}

} // namespace gr::gpudsp
