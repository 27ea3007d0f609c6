#include "runtime/buffer_size.h"

#include "ops/checks.h"

#include <cstdlib>

namespace gr::gpudsp {
namespace {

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

} // namespace

int64_t buffer_bytes(const device& on, bool crosses_bus, int ports, int64_t setting)
{
    if (const int64_t chosen = setting ? setting : from_environment())
        return chosen / ports;
    constexpr int64_t stock_bytes = 64 << 10, within_cache = 512 << 10;
    if (!on.is_cuda())
        return std::max(within_cache / ports, stock_bytes);
    // A round of scheduler calls costs about 0.1 ms, and each should bring more work than that.
    // A card's memory is a fair guide to its speed.
    const int64_t on_card =
        std::clamp<int64_t>(int64_t(on.total_bytes()) / 256, 16 << 20, 128 << 20);
    return std::max((crosses_bus ? on_card / 4 : on_card) / ports, stock_bytes);
}

} // namespace gr::gpudsp
