#pragma once

#include "core/support.h"

namespace gr::gpudsp {

/// A delay for each of the equal lanes of an item, in each of an op's streams.
class lane_delays {
public:
    explicit lane_delays(const op& owner) : d_owner(owner) {}

    bool empty() const { return d_lanes == 0; }
    int64_t longest() const { return d_longest; }
    /// The items that it holds stay, and any older ones read as zero.
    void set(const std::vector<int64_t>& delays);
    /// Back to no lanes, and no memory.
    void drop();
    void restart();
    void process(const op_call& call);

private:
    device_array<char> empty_ring(int64_t items) const;

    const op& d_owner;
    device_array<int> d_delays;
    int64_t d_lanes = 0, d_longest = 0;
    std::vector<device_array<char>> d_rings; ///< by stream, its last `d_ring_items`
    int64_t d_ring_items = 0, d_oldest = 0;
};

} // namespace gr::gpudsp
