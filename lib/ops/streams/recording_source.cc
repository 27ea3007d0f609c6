#include "ops/streams/recording_source.h"

#include "core/support.h"
#include "io/read_ahead.h"
#include "ops/elementwise/convert.h"

#include <deque>

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;

// Short calls give their slots back sooner, which keeps every thread reading.
constexpr int chunks_per_call = 4;

class recording_source final : public recording_source_op {
public:
    recording_source(const op_shape& shape, sample_file file, const read_span& span,
                     const conversion& how, int first_channel, const std::string& device)
        : recording_source_op(shape, device), d_file(std::move(file)), d_span(span), d_how(how),
          d_first_channel(first_channel)
    {
    }

    int64_t position() const override { return d_position; }
    int64_t samples() const override { return d_file.is_pipe() ? -1 : d_span.bytes / d_span.unit; }
    void end_pipe() override { d_file.end_pipe(); }

private:
    bool finished() const override { return d_finished; }

    void on_reset() override
    {
        if (d_file.is_pipe())
            return;
        d_reader.reset();
        d_uploads.clear();
        d_chunk = d_used = d_position = 0;
        d_finished = false;
    }

    int64_t ready(int64_t wanted) override
    {
        if (!d_reader)
            d_reader = std::make_unique<read_ahead>(d_file, d_span, device());
        if (queue().is_dry_run())
            return std::min<int64_t>(wanted, 1);
        // A slot is free once the device has read it.
        const auto crowded = [&] { return int64_t(d_uploads.size()) > d_reader->slots() / 2; };
        for (; !d_uploads.empty() && (crowded() || d_uploads.front()->done());
             d_uploads.pop_front()) {
            d_uploads.front()->wait();
            d_reader->release_oldest();
        }
        int64_t bytes = -d_used;
        for (int64_t index = d_chunk; index < d_chunk + chunks_per_call; index++) {
            if (!d_reader->has(index, index == d_chunk ? 20ms : 0ms))
                break;
            bytes += d_reader->get(index).bytes;
        }
        d_finished = d_reader->has(d_chunk, 0ms) && d_reader->get(d_chunk).bytes == 0;
        if (d_finished && d_position == 0)
            throw std::runtime_error(d_file.path() + " holds no samples");
        return std::min(wanted, bytes / d_span.unit);
    }

    void process(const op_call& call) override
    {
        // The uploads go back to back: the bus would idle through a kernel after each.
        char* uploaded =
            device().is_host()
                ? nullptr
                : d_packed.reserve(device(), chunks_per_call * d_reader->chunk_bytes());
        if (queue().is_dry_run())
            return unpack(call, uploaded, 0, call.items);
        for (int64_t done = 0; done < call.items;) {
            const read_ahead::chunk chunk = d_reader->get(d_chunk);
            const int64_t count = std::min(call.items - done, (chunk.bytes - d_used) / d_span.unit);
            const char* packed = chunk.data + d_used;
            if (uploaded)
                queue().upload(uploaded + done * d_span.unit, packed, count * d_span.unit);
            else
                unpack(call, packed, done, count);
            done += count;
            d_used += count * d_span.unit;
            if (d_used == chunk.bytes) {
                d_uploads.push_back(queue().record());
                d_chunk++;
                d_used = 0;
            }
        }
        if (uploaded)
            unpack(call, uploaded, 0, call.items);
        d_position += call.items;
    }

    void unpack(const op_call& call, const char* packed, int64_t first, int64_t count)
    {
        for (size_t port = 0; port < call.outputs.size(); port++)
            enqueue_conversion(queue(), d_how,
                               packed + (d_first_channel + port) * d_how.from.bytes(),
                               call.out<char>(port) + first * d_how.to.bytes(), count);
    }

    sample_file d_file;
    read_span d_span;
    conversion d_how;
    int d_first_channel;
    std::unique_ptr<read_ahead> d_reader;
    std::deque<event_ptr> d_uploads;
    device_array<char> d_packed;
    int64_t d_chunk = 0, d_used = 0;
    std::atomic<int64_t> d_position{0};
    bool d_finished = false;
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
