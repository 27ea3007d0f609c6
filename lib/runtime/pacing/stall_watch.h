#pragma once

#include "runtime/pacing/queue_limit.h"
#include "runtime/plan/topology.h"

#include <atomic>
#include <condition_variable>
#include <thread>

namespace gr::gpudsp {

/// Keeps queue limits from hanging a flowgraph. Blocks may need more than they declare: a packet,
/// or a skiphead in one of two branches that meet again. When nothing moves and nothing works,
/// this widens the queues that hold a writer back, until their buffers' sizes are the only limit.
/// It goes beyond stock's sizes only where it is sure that stock blocks would have hung.
class stall_watch {
public:
    /// `limits` has an entry for each stream, which may be null. `calls` counts the calls of
    /// blocks that might wait for more input by returning at once.
    stall_watch(const topology& graph, std::vector<std::shared_ptr<queue_limit>> limits,
                const std::atomic<uint64_t>& calls);
    ~stall_watch();
    stall_watch(const stall_watch&) = delete;
    stall_watch& operator=(const stall_watch&) = delete;

private:
    void watch();
    bool could_write(const topology::node& writer) const;
    bool waits_for_a_source() const;
    bool holds_writer(const topology::stream& limited) const;
    void widen_queues(int64_t below_bytes, bool beyond_stock);
    void widen_windows();

    const topology& d_graph;
    std::vector<std::shared_ptr<queue_limit>> d_limits;
    const std::atomic<uint64_t>& d_calls;

    std::mutex d_mutex;
    std::condition_variable d_ending;
    bool d_ended = false;
    std::thread d_thread;
};

} // namespace gr::gpudsp
