#include "ops/streams/recording_source.h"

#include "core/support.h"
#include "io/files/file_feed.h"
#include "ops/elementwise/convert.h"
#include "ops/streams/sideband.h"

namespace gr::gpudsp {
namespace {

class recording_source final : public recording_source_op {
public:
    recording_source(const op_shape& shape, sample_file file, const read_span& span,
                     const conversion& how, int first_channel, bool conjugate,
                     const std::string& device)
        : recording_source_op(shape, device), d_feed(*this, std::move(file), span),
          d_unit(span.unit), d_how(how), d_first_channel(first_channel), d_conjugate(conjugate)
    {
    }

    int64_t position() const override { return d_feed.position(); }
    int64_t samples() const override { return d_feed.file().is_pipe() ? -1 : d_feed.length(); }
    void end_pipe() override { d_feed.file().end_pipe(); }

private:
    bool finished() const override { return d_feed.has_ended(); }
    bool is_live() const override { return d_feed.file().is_pipe(); }

    void on_reset() override
    {
        if (!d_feed.file().is_pipe())
            d_feed.seek(0);
    }

    int64_t ready(int64_t wanted) override
    {
        const int64_t items = d_feed.ready(wanted);
        if (finished() && position() == 0 && !queue().is_dry_run())
            throw std::runtime_error(d_feed.file().path() + " holds no samples");
        return items;
    }

    void process(const op_call& call) override
    {
        // The uploads go back to back: the bus would idle through a kernel after each.
        char* uploaded =
            device().is_host() ? nullptr : d_packed.reserve(device(), d_feed.largest_call_bytes());
        if (queue().is_dry_run())
            return unpack(call, uploaded, 0, call.items);
        d_feed.take(call.items, [&](const char* packed, int64_t first, int64_t count) {
            if (uploaded)
                queue().upload(uploaded + first * d_unit, packed, count * d_unit);
            else
                unpack(call, packed, first, count);
        });
        if (uploaded)
            unpack(call, uploaded, 0, call.items);
    }

    void unpack(const op_call& call, const char* packed, int64_t first, int64_t count)
    {
        for (size_t port = 0; port < call.outputs.size(); port++) {
            char* out = call.out<char>(port) + first * d_how.to.bytes();
            enqueue_conversion(queue(), d_how,
                               packed + (d_first_channel + port) * d_how.from.bytes(), out, count);
            if (d_conjugate)
                enqueue_sideband_swap(queue(), d_how.to, out, count);
        }
    }

    file_feed d_feed;
    int64_t d_unit;
    conversion d_how;
    int d_first_channel;
    bool d_conjugate;
    device_array<char> d_packed;
};

/// WAV files have 24-bit samples, which no port can carry.
sample_type stored_type(const checks& check, const std::string& format)
{
    if (format == "ci24" || format == "ri24")
        return {format[0] == 'c', 'i', 24};
    return sample_type::named(check.sample_name("format", format));
}

/// Gives only the wanted `channel` of heaps, where the others need not be read.
sample_file open_samples(const checks& check, const recording_layout& layout,
                         const sample_type& type, int channel)
{
    constexpr int largest_heap = 4096;
    check.range("heap_samples", layout.heap_samples, 1, largest_heap);
    sample_file file(layout);
    if (layout.heap_samples > 1) {
        check.that(!file.is_pipe(), "heap_samples", layout.heap_samples, "1 for a pipe");
        file.interleave({layout.heap_samples, type.bytes(), layout.channels, std::max(channel, 0),
                         channel < 0 ? layout.channels : 1});
    }
    if (const int stored = layout.integer_bytes, kept = type.bits / 8; stored) {
        check.range("integer_bytes", stored, kept, 8);
        check.that(!file.is_pipe() && layout.heap_samples == 1 && type.kind != 'f', "integer_bytes",
                   stored, "0 for a pipe, heaps or floats");
        file.narrow({stored, layout.big_endian ? 0 : stored - kept, kept});
    }
    return file;
}

} // namespace

std::unique_ptr<recording_source_op> recording_source_op::make(const recording_layout& layout,
                                                               bool repeat, int64_t offset,
                                                               int64_t length, int channel,
                                                               const std::string& dtype,
                                                               const std::string& device)
{
    const checks check("recording_source");
    check.range("channels", layout.channels, 1, max_ports);
    check.range("channel", std::max(channel, 0), 0, layout.channels - 1);
    const auto offsets = int64_t(layout.channel_offsets.size());
    check.that(offsets == 0 || offsets == layout.channels, "the length of channel_offsets", offsets,
               "0 or the number of channels");
    const bool is_read_alone = layout.heap_samples > 1 && channel >= 0;
    const conversion how{stored_type(check, layout.format),
                         sample_type::named(check.sample_name("dtype", dtype)), layout.big_endian,
                         is_read_alone ? 1 : layout.channels};
    check.that(how.to.complex || !how.from.complex, "dtype", dtype, "complex, as the recording is");

    sample_file file = open_samples(check, layout, how.from, channel);
    const int64_t unit = how.from.bytes() * how.stride;
    const int64_t total = (file.is_pipe() ? INT64_MAX / 2 : file.bytes()) / unit;
    if (total == 0)
        throw std::invalid_argument(file.path() + " holds no samples");
    check.that(!repeat || !file.is_pipe(), "repeat", "true", "false for a pipe");
    check.range("offset", offset, 0, total - 1);
    check.range("length", length, 0, total - offset);
    if (file.is_pipe())
        file.skip(offset * unit);

    op_shape shape{
        "recording_source", {}, std::vector<port>(channel < 0 ? layout.channels : 1, port(dtype))};
    shape.optional_outputs = int(shape.outputs.size()) - 1;
    const read_span span{unit, offset * unit, (length ? length : total - offset) * unit, repeat};
    return std::make_unique<recording_source>(shape, std::move(file), span, how,
                                              is_read_alone ? 0 : std::max(channel, 0),
                                              layout.conjugate && how.from.complex, device);
}

} // namespace gr::gpudsp
