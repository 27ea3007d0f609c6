#include "ops/streams/recording_source.h"

#include "core/support.h"
#include "io/file_feed.h"
#include "ops/elementwise/convert.h"

namespace gr::gpudsp {
namespace {

class recording_source final : public recording_source_op {
public:
    recording_source(const op_shape& shape, sample_file file, const read_span& span,
                     const conversion& how, int first_channel, const std::string& device)
        : recording_source_op(shape, device), d_feed(*this, std::move(file), span),
          d_unit(span.unit), d_how(how), d_first_channel(first_channel)
    {
    }

    int64_t position() const override { return d_feed.position(); }
    int64_t samples() const override { return d_feed.file().is_pipe() ? -1 : d_feed.length(); }
    void end_pipe() override { d_feed.file().end_pipe(); }

private:
    bool finished() const override { return d_feed.has_ended(); }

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
        for (size_t port = 0; port < call.outputs.size(); port++)
            enqueue_conversion(queue(), d_how,
                               packed + (d_first_channel + port) * d_how.from.bytes(),
                               call.out<char>(port) + first * d_how.to.bytes(), count);
    }

    file_feed d_feed;
    int64_t d_unit;
    conversion d_how;
    int d_first_channel;
    device_array<char> d_packed;
};

/// WAV files have 24-bit samples, which no port can carry.
sample_type stored_type(const checks& check, const std::string& format)
{
    if (format == "ci24" || format == "ri24")
        return {format[0] == 'c', 'i', 24};
    return sample_type::named(check.sample_name("format", format));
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
    const conversion how{stored_type(check, layout.format),
                         sample_type::named(check.sample_name("dtype", dtype)), layout.big_endian,
                         layout.channels};
    check.that(how.to.complex || !how.from.complex, "dtype", dtype, "complex, as the recording is");

    sample_file file(layout);
    const int64_t unit = how.from.bytes() * layout.channels;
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
                                              std::max(channel, 0), device);
}

} // namespace gr::gpudsp
