#include "ops/streams.h"

#include "ops/support.h"

#include <atomic>

namespace gr::gpudsp {
namespace {

port raw_port(const std::string& block, int64_t itemsize, int64_t count = 1)
{
    const checks check(block);
    check.range("itemsize", itemsize, 1, max_item_bytes);
    check.range("nitems_per_block", count, 1, std::min(max_item_bytes / itemsize, max_frame_items));
    return {"ru8", {count * itemsize}};
}

class pass_through : public op {
public:
    pass_through(op_shape shape, const std::string& device) : op(marked(std::move(shape)), device)
    {
    }

protected:
    void process(const op_call& call) override
    {
        if (call.outputs[0] != call.inputs[0])
            queue().copy(call.outputs[0], call.inputs[0],
                         call.items * shape().inputs[0].item_bytes());
    }

private:
    static op_shape marked(op_shape shape)
    {
        shape.passes_through = shape.nearest_tags = true;
        return shape;
    }
};

class head final : public pass_through {
public:
    head(const port& items, int64_t limit, const std::string& device)
        : pass_through({"head", {items}, {items}}, device), d_limit(limit), d_left(limit)
    {
    }

private:
    bool finished() const override { return d_left == 0; }
    int64_t ready(int64_t wanted) override { return std::min<int64_t>(wanted, d_left); }
    void on_reset() override { d_left = d_limit; }
    void process(const op_call& call) override
    {
        pass_through::process(call);
        if (!queue().is_dry_run())
            d_left -= call.items;
    }

    int64_t d_limit;
    std::atomic<int64_t> d_left;
};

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
          d_count(count), d_repeat(repeat && count > 0)
    {
        // A short vector is kept many times over, so that a call takes few copies.
        const int64_t enough = d_repeat ? scratch_items<char>(this->device(), d_item_bytes) / 2 : 0;
        while (d_count < enough)
            d_count *= 2;
        char* table = d_table.reserve(this->device(), d_count * d_item_bytes);
        queue().upload(table, data, count * d_item_bytes);
        for (int64_t filled = count * d_item_bytes; filled < d_count * d_item_bytes; filled *= 2)
            queue().copy(table + filled, table, filled);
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
            d_position %= d_count;
            const int64_t count = std::min(call.items - done, d_count - d_position);
            queue().copy(call.out<char>() + done * d_item_bytes,
                         d_table.get() + d_position * d_item_bytes, count * d_item_bytes);
            done += count;
            d_position += count;
        }
    }

    int64_t d_item_bytes, d_count, d_position = 0;
    bool d_repeat;
    device_array<char> d_table;
};

} // namespace

std::unique_ptr<op> make_stream_to_vector(int64_t itemsize, int64_t count,
                                          const std::string& device)
{
    const std::string name = "stream_to_vector";
    return std::make_unique<pass_through>(
        op_shape{name, {raw_port(name, itemsize)}, {raw_port(name, itemsize, count)}, count, 1},
        device);
}

std::unique_ptr<op> make_vector_to_stream(int64_t itemsize, int64_t count,
                                          const std::string& device)
{
    const std::string name = "vector_to_stream";
    return std::make_unique<pass_through>(
        op_shape{name, {raw_port(name, itemsize, count)}, {raw_port(name, itemsize)}, 1, count},
        device);
}

std::unique_ptr<op> make_head(int64_t itemsize, int64_t items, const std::string& device)
{
    checks("head").range("nitems", items, 0, INT64_MAX);
    return std::make_unique<head>(raw_port("head", itemsize), items, device);
}

std::unique_ptr<op> make_null_sink(int64_t itemsize, const std::string& device)
{
    return std::make_unique<null_sink>(op_shape{"null_sink", {raw_port("null_sink", itemsize)}, {}},
                                       device);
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
