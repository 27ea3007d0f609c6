#pragma once

#include <atomic>
#include <cstdint>

namespace gr::gpudsp {

/// What the blocks that streams join share while they run.
struct run_status {
    std::atomic<bool> failed{false}, is_draining{false};
    /// A device failed after its samples were passed on, so those from now on may be garbage.
    std::atomic<bool> has_bad_samples{false};
    /// Calls of the blocks that are not our own code, for the stall_watch.
    std::atomic<uint64_t> foreign_calls{0};
};

} // namespace gr::gpudsp
