#pragma once

#include "runtime/buffers/ring.h"
#include "runtime/plan/stock_backlogs.h"
#include "runtime/plan/stream_demands.h"

#include <boost/pending/disjoint_sets.hpp>

namespace gr::gpudsp {

/// Limits how much may wait in each buffer of a run that our blocks write or read.
class queue_planner {
public:
    queue_planner(const topology& graph, const std::vector<stream_demand>& demands,
                  const std::vector<fused_chain>& chains);

    std::shared_ptr<idle_clock> clock_of(const topology::node& ours)
    {
        return group_of(ours).clock;
    }
    /// All but the status.
    ring::pacing limit_ring(const topology::stream& planned, const ring::layout& layout);
    void limit_stock_buffer(const topology::stream& planned);
    /// By stream index; null where there is none.
    const std::vector<std::shared_ptr<queue_limit>>& limits() const { return d_limits; }

private:
    using node = topology::node;
    using stream = topology::stream;

    /// Our blocks that touch, or read the same stream, and so share a pace.
    struct group {
        std::shared_ptr<idle_clock> clock = std::make_shared<idle_clock>();
        int longest_chain = 1; ///< of blocks
    };

    group& group_of(const node& ours) { return d_groups[d_sets.find_set(ours.index)]; }
    void find_groups();
    void find_longest_path();
    bool is_last_queue(const stream& any) const;
    /// The last four are as in queue_limit::settings.
    std::shared_ptr<queue_limit> limit_queue(const stream& limited, const group& paced_with,
                                             int64_t capacity, int64_t min_limit, int64_t initial,
                                             std::shared_ptr<idle_clock> readers_clock = nullptr);
    void hold_readers_to_stock(const stream& planned);

    const topology& d_graph;
    const std::vector<stream_demand>& d_demands;
    boost::disjoint_sets_with_storage<> d_sets;
    std::map<size_t, group> d_groups;
    std::vector<int> d_queues_after; ///< by node: the most limited queues on a path from it
    int d_longest_path = 1;
    // By stream.
    std::vector<int64_t> d_stock_items;
    std::vector<std::vector<std::optional<stock_backlog>>> d_backlogs;
    std::vector<std::shared_ptr<queue_limit>> d_limits;
};

} // namespace gr::gpudsp
