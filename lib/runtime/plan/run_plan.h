#pragma once

#include "core/stock_follower.h"
#include "runtime/pacing/run_status.h"
#include "runtime/pacing/stall_watch.h"
#include "runtime/plan/topology.h"

#include <optional>
#include <set>

namespace gr::gpudsp {

/// One run of the blocks that streams join: their rings, uploads and queue limits. The first of
/// our blocks to start makes it for all, and it lasts until the last has stopped.
class run_plan {
public:
    /// Each of our blocks, and each recorder, calls this once from its start().
    static std::shared_ptr<run_plan> join(gr::block& member);
    /// How many calls of join() there have been in this process.
    GPUDSP_API static uint64_t joins_so_far();

    /// Those that have not ended.
    static std::vector<std::shared_ptr<run_plan>> running();

    explicit run_plan(const block_sptr& member);

    const topology& graph() const { return d_graph; }
    const std::vector<std::shared_ptr<queue_limit>>& limits() const { return d_limits; }
    run_status& status() const { return *d_status; }

    const stock_start& start() const { return d_start; }
    /// As in draining.h; only the first call acts.
    void drain(std::chrono::milliseconds patience);

    /// Tells the user, unless another block of this run has given the same `advice`.
    void advise_once(const gr::block& from, const std::string& advice);

private:
    topology d_graph;
    std::shared_ptr<run_status> d_status = std::make_shared<run_status>();
    std::vector<std::shared_ptr<queue_limit>> d_limits; // by stream index
    stock_start d_start{};
    std::mutex d_mutex;
    std::set<std::string> d_advice_given;
    std::optional<stall_watch> d_watch; // last, because it reads the rest
};

} // namespace gr::gpudsp
