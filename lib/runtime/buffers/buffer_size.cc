#include "runtime/buffers/buffer_size.h"

#include "core/checks.h"
#include "runtime/plan/stock_buffers.h"

#include <cstdlib>

namespace gr::gpudsp {
namespace {

constexpr int64_t within_cpu_cache = 512 << 10;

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

/// For a full-rate stream that one block writes, or reads from the host.
int64_t ceiling_bytes(const device& on, bool crosses_bus)
{
    if (const int64_t chosen = from_environment())
        return chosen;
    if (!on.is_cuda())
        return std::max(within_cpu_cache, stock_buffer_bytes());
    // A round of scheduler calls costs about 0.1 ms, and each should bring more work than that.
    // A card's memory is a fair guide to its speed. The bus is far slower than either, and
    // pinning takes half a millisecond a MiB. Even beside a small card, it should take up a stall.
    const int64_t on_card =
        std::clamp<int64_t>(int64_t(on.total_bytes()) / 256, 16 << 20, 128 << 20);
    return std::max(crosses_bus ? std::max<int64_t>(on_card / 4, 8 << 20) : on_card,
                    stock_buffer_bytes());
}

/// Shrinks `ceiling` to `wanted`, but not below what a flowgraph has on the CPU: one that has room
/// enough there must have it on a GPU too.
int64_t at_least_as_on_cpu(int64_t wanted, int64_t ceiling, int ports, int64_t all_rings = 1)
{
    constexpr int64_t bytes_in_all_rings = 64 << 20;
    const int64_t on_cpu = std::max(
        std::min(within_cpu_cache / ports, bytes_in_all_rings / all_rings), stock_buffer_bytes());
    return std::max(std::min(wanted, ceiling / ports), std::min(on_cpu, ceiling));
}

} // namespace

int64_t input_buffer_bytes(const device& reader, int ports, int64_t setting)
{
    return setting ? setting / ports
                   : at_least_as_on_cpu(INT64_MAX, ceiling_bytes(reader, true), ports);
}

int64_t ring_bytes(const device& writer, const ring_demand& demand)
{
    if (demand.setting)
        return demand.setting / demand.ports;
    // Room for what two full buffers of the widest stream turn into. A small flowgraph can afford
    // more, which helps branches that hold samples back, but is not worth pinning for speed alone.
    constexpr double spare_rings = 4;
    const bool gets_spare = demand.is_fork || !demand.crosses_bus;
    const double rings =
        std::max(2 * demand.share, gets_spare ? spare_rings / double(demand.all_rings) : 0);
    const double wanted = rings * double(ceiling_bytes(writer, false));
    const int64_t usual = at_least_as_on_cpu(
        int64_t(wanted), ceiling_bytes(writer, demand.crosses_bus), demand.ports, demand.all_rings);
    return usual +
           (demand.crosses_bus
                ? 0
                : int64_t(full_rings_in(demand.share) * double(demand.growth)) / demand.ports);
}

int64_t min_ring_bytes(const device& writer, const ring_demand& demand)
{
    return demand.setting ? demand.setting / demand.ports
                          : at_least_as_on_cpu(0, ceiling_bytes(writer, demand.crosses_bus),
                                               demand.ports, demand.all_rings);
}

int64_t ring_growth(const device& on, double full_rings, double growing_rings)
{
    if (!on.is_cuda() || from_environment())
        return 0;
    // Most kernels gain up to a quarter from calls four times as long. By the free memory, further
    // flowgraphs on the card take ever less.
    constexpr double in_all = 1280 << 20, largest_ring = 512 << 20;
    const auto usual = double(ceiling_bytes(on, false));
    const double left = std::min(double(on.free_bytes()) / 8, in_all) - full_rings * usual;
    return int64_t(std::clamp(left / std::max(growing_rings, 1.0), 0.0, largest_ring - usual));
}

} // namespace gr::gpudsp
