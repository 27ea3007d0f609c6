#include "ops/loops/host_stage.h"

#include <utility>

namespace gr::gpudsp {

void host_stage::begin_call(const loop_ports& on_device, const port_sizes& sizes)
{
    d_device = on_device;
    d_sizes = sizes;
    d_is_open = false;
}

const loop_ports& host_stage::covering(int64_t begin, int64_t end, int64_t written, int64_t outputs)
{
    if (d_owner.device().is_host())
        return d_device;
    end = std::min(end, d_sizes.inputs);
    if (d_is_open && begin >= d_host.first_in && end <= d_input_end &&
        std::min(written + outputs, d_device.room) <= d_host.room)
        return d_host;
    flush(written);
    // More than is asked for, since a call with many tags asks for many short pieces.
    d_input_end = std::min(std::max(end, begin + window), d_sizes.inputs);
    const int64_t bytes = (d_input_end - begin) * d_sizes.input_bytes;
    d_input.resize(std::max<size_t>(d_input.size(), bytes));
    d_owner.queue().download(
        d_input.data(), static_cast<const char*>(d_device.in) + begin * d_sizes.input_bytes, bytes);
    d_owner.queue().finish();
    d_host = {d_input.data(), {}, 1, begin, written};
    d_host.room = std::min(written + std::max(outputs, window), d_device.room);
    for (int port = 0; port < max_loop_outputs; port++)
        if (d_device.out[port]) {
            std::vector<char>& items = d_outputs[port];
            items.resize(std::max<size_t>(items.size(), (d_host.room - written + 1) *
                                                            d_sizes.output_bytes[port]));
            d_host.out[port] = items.data();
        }
    d_is_open = true;
    return d_host;
}

void host_stage::flush(int64_t written)
{
    if (!std::exchange(d_is_open, false))
        return;
    for (int port = 0; port < max_loop_outputs; port++)
        if (const int64_t bytes = d_sizes.output_bytes[port]; d_device.out[port])
            d_owner.queue().upload(static_cast<char*>(d_device.out[port]) +
                                       d_host.first_out * bytes,
                                   d_host.out[port], (written - d_host.first_out) * bytes);
    d_owner.queue().finish();
}

} // namespace gr::gpudsp
