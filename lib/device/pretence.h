#pragma once

// A build for the tests can pretend to have less than the machine has.

#include <cstdlib>
#include <string_view>

namespace gr::gpudsp {

/// `what` is "small-card" or "no-nvrtc".
inline bool pretends([[maybe_unused]] std::string_view what)
{
#ifdef GPUDSP_WITH_FAKE_DEVICE
    const char* asked = std::getenv("GPUDSP_PRETEND");
    return asked && what == asked;
#else
    return false;
#endif
}

/// A GeForce GTX 1650 under WSL.
namespace small_card {
constexpr int multiprocessors = 14, shared_bytes = 64 << 10, architecture = 75;
constexpr size_t memory_bytes = size_t(4) << 30;
} // namespace small_card

} // namespace gr::gpudsp
