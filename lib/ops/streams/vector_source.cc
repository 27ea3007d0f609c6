#include "ops/streams/vector_source.h"

#include "core/support.h"

namespace gr::gpudsp {
namespace {

op_shape source_shape(const std::string& name, int64_t samples,
                      const vector_source_op::settings& chosen)
{
    const checks check(name);
    check.range("vlen", chosen.vlen, 1, max_item_bytes);
    op_shape shape{
        name, {}, {port(check.sample_name("dtype", chosen.dtype), vector_dims(chosen.vlen))}};
    // A tagged vector is a packet, which a stop or a setter must not cut.
    if (chosen.repeats && chosen.is_tagged)
        shape.frame_in = shape.frame_out = std::max<int64_t>(samples / chosen.vlen, 1);
    shape.gradual = true;
    return shape;
}

} // namespace

vector_source_op::vector_source_op(const std::string& name, const void* data, int64_t samples,
                                   const settings& chosen, const std::string& device)
    : op(source_shape(name, samples, chosen), device), d_vlen(chosen.vlen),
      d_item_bytes(shape().outputs[0].item_bytes()), d_repeats(chosen.repeats)
{
    set_data(data, samples, chosen.is_tagged);
}

void vector_source_op::set_data(const void* data, int64_t samples, bool is_tagged)
{
    checks(shape().name)
        .that(samples >= 0 && samples % d_vlen == 0, "the length of data", samples,
              text("a multiple of vlen, ", d_vlen));
    if (samples > 0)
        d_table.assign(device(), queue(), static_cast<const char*>(data),
                       samples / d_vlen * d_item_bytes);
    d_length = d_stored = samples / d_vlen;
    d_is_tagged = is_tagged;
    rewind();
    set_repeat(d_repeats);
}

void vector_source_op::set_repeat(bool repeats)
{
    // A short vector is kept many times over, and once more, so that a call takes one copy wherever
    // it begins.
    const int64_t enough = scratch_items<char>(device(), d_item_bytes) / 2;
    if (repeats && d_length > 0 && d_stored < enough) {
        const int64_t stored = (divide_up(enough, d_length) + 1) * d_length;
        const int64_t bytes = stored * d_item_bytes;
        device_array<char> repeated;
        char* table = repeated.reserve(device(), bytes);
        queue().copy(table, d_table.get(), d_length * d_item_bytes);
        for (int64_t filled = d_length * d_item_bytes; filled < bytes; filled *= 2)
            queue().copy(table + filled, table, std::min(filled, bytes - filled));
        queue().finish();
        d_table = repeated;
        d_stored = stored;
    }
    d_repeats = repeats;
}

int64_t vector_source_op::items_left() const
{
    return d_repeats && d_length > 0 ? INT64_MAX : d_length - d_position;
}

int64_t vector_source_op::ready(int64_t wanted)
{
    constexpr int64_t max_tagged_passes = 4096; // so that a call's tags take little memory
    return std::min({wanted, items_left(), d_is_tagged ? max_tagged_passes * d_length : wanted});
}

void vector_source_op::process(const op_call& call)
{
    if (queue().is_dry_run())
        return;
    d_last_position = d_position % d_length;
    for (int64_t done = 0; done < call.items;) {
        d_position %= d_length;
        const int64_t count = std::min(call.items - done, d_stored - d_position);
        queue().copy(call.out<char>() + done * d_item_bytes,
                     d_table.get() + d_position * d_item_bytes, count * d_item_bytes);
        done += count;
        d_position += count;
    }
    if (d_repeats)
        d_position %= d_length;
}

} // namespace gr::gpudsp
