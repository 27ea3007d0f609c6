#include "runtime/buffer_size.h"

#include "ops/checks.h"

#include <cstdlib>

namespace gr::gpudsp {
namespace {

constexpr double share_across_bus = 1.0 / 4, least_share = 1.0 / 64;

int64_t from_environment()
{
    const char* value = std::getenv("GPUDSP_BUFFER_BYTES");
    if (!value || !*value)
        return 0;
    char* end = nullptr;
    const int64_t bytes = std::strtoll(value, &end, 10);
    checks("gpudsp").that(*end == 0 && bytes >= 0, "GPUDSP_BUFFER_BYTES", value,
                          "a whole number of bytes");
    return bytes;
}

/// On a GPU, the default is `share` of the size between two blocks there.
int64_t buffer_bytes(const device& on, double share, int ports, int64_t setting)
{
    if (const int64_t chosen = setting ? setting : from_environment())
        return chosen / ports;
    constexpr int64_t stock_bytes = 64 << 10, within_cache = 512 << 10;
    const int64_t on_cpu = std::max(within_cache / ports, stock_bytes);
    if (!on.is_cuda())
        return on_cpu;
    // A round of scheduler calls costs about 0.1 ms, and each should bring more work than that.
    // A card's memory is a fair guide to its speed.
    const int64_t on_card =
        std::clamp<int64_t>(int64_t(on.total_bytes()) / 256, 16 << 20, 128 << 20);
    // A flowgraph that has room enough on the CPU must have it here too.
    return std::max(int64_t(share * double(on_card)) / ports, on_cpu);
}

double bytes_out_for_each_in(const op_shape& shape)
{
    const auto in_a_frame = [](const std::vector<port>& ports, int64_t items) {
        double bytes = 0;
        for (const port& each : ports)
            bytes += double(each.item_bytes()) * double(items);
        return bytes;
    };
    return shape.inputs.empty() ? 1
                                : in_a_frame(shape.outputs, shape.frame_out) /
                                      in_a_frame(shape.inputs, shape.frame_in);
}

} // namespace

int64_t input_buffer_bytes(const op& reader, int ports, int64_t setting)
{
    return buffer_bytes(reader.device(), share_across_bus, ports, setting);
}

int64_t output_buffer_bytes(const op& writer, bool crosses_bus, int ports, int64_t setting)
{
    // Pinning takes half a millisecond a MiB, so a thin stream gets room for four full inputs only.
    const double enough =
        std::clamp(4 * bytes_out_for_each_in(writer.shape()), least_share, share_across_bus);
    return buffer_bytes(writer.device(), crosses_bus ? enough : 1, ports, setting);
}

} // namespace gr::gpudsp
