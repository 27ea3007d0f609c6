#pragma once

#include <gnuradio/basic_block.h>
#include <gnuradio/gpudsp/api.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace gr::gpudsp {

class block;

/// Keeps the exception being handled for the flowgraph's owner, and prints it.
void record_failure(const basic_block& failed);
/// Likewise, and ends the block's run. Call these two from its own thread.
void fail(block& failed);

/// An exception from `action` makes the block fail. From start() or work() it would hang the
/// flowgraph, and from stop() abort it.
template <class Action>
void guarded(block& owner, const Action& action)
{
    try {
        action();
    } catch (const std::exception&) {
        fail(owner);
    }
}
/// Likewise.
GPUDSP_API void run_unless_failed(block& owner, const std::function<void()>& action);

struct failure {
    uint64_t serial; ///< counts up through the process
    long block;      ///< its unique_id(); an alias may be reused
    std::string message;
};

/// Those that nobody has collected, oldest first.
GPUDSP_API std::vector<failure> uncollected_failures();

/// Forgets these failures, and returns the first one's exception, or null.
GPUDSP_API std::exception_ptr collect_failures(const std::vector<uint64_t>& serials);

/// The unique_id() of each block in a flowgraph.
GPUDSP_API std::vector<long> block_ids(const top_block& flowgraph);

/// Tells a flowgraph's recording sinks that the coming stop is because of a failure.
GPUDSP_API void cut_recordings_short(const top_block& flowgraph);

} // namespace gr::gpudsp
