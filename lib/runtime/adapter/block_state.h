#pragma once

#include "runtime/buffers/input.h"
#include "runtime/buffers/ring.h"
#include "runtime/plan/stock_buffers.h"

#include <gnuradio/gpudsp/block.h>

#include <array>
#include <optional>

namespace gr::gpudsp {

class run_plan;

/// What accelerate() knows of the stock blocks that one of ours stands in for. All are by port.
struct stock_role {
    bool is_moved = false;
    std::vector<int64_t> input_items, output_items; ///< of the stock buffers
    std::vector<pmt::pmt_t> tag_sources;            ///< the name that a tag made here carries

    /// For a stock block that can part a tag from its sample: it lands at offset * rate - shift.
    struct tag_rule {
        double rate;
        int64_t shift;
    };
    std::optional<tag_rule> tags;
};

/// The last tags that passed a block and say what the stream is, for a sink that joins later.
struct stream_labels {
    std::optional<tag_t> rate, frequency;
    size_t wiring = 0; ///< a hash of the blocks upstream; the tags hold while it stays the same
};

/// The part of a block that only the library sees.
struct block_state {
    bool is_built_in = false; ///< the op is this library's, and not a user's
    bool is_twin = false;
    stock_role role;
    bool follows_stock() const { return is_twin || role.is_moved; }
    /// A user's op may have state that a dry run would change, or that fusion would bypass.
    bool has_known_state() const { return is_built_in; }
    bool writes_a_file = false;
    /// A user's op may sleep in its call, as a sound card's block does.
    bool may_set_the_pace() const { return !is_built_in || writes_a_file; }
    /// A user's op may wait for more items or room than it declares, as it could in stock buffers.
    bool may_decline() const { return !is_built_in; }

    std::weak_ptr<block_detail> last_detail; ///< of its latest run
    std::atomic<int64_t> buffer_bytes{0};
    std::vector<buffer_request> requests; ///< one for each connected output
    stream_labels labels;
    pmt::pmt_t blocked_tag_key; ///< null unless it is a tag gate for one key
    /// By input: the maximum that the user set on its stock writer, which GNU Radio overwrites.
    std::vector<int64_t> writers_max_items;

    // Set by the plan, for one run.
    std::shared_ptr<run_plan> plan;
    std::shared_ptr<idle_clock> clock;
    std::vector<input> inputs;
    std::vector<ring*> outputs;
    std::vector<std::shared_ptr<tag_courier>> input_couriers, output_couriers; ///< some are null
    std::vector<op*> absorbed; ///< those after it whose work it does

    /// Before a stop, an op that drains gets a last offer at this item of its input, and then
    /// rests.
    std::atomic<int64_t> last_item{INT64_MAX};
    std::atomic<bool> is_resting{false};
    bool is_cut_short() const { return last_item != INT64_MAX; }

    std::unique_ptr<queue> downloads;
    std::array<event_ptr, 2> in_flight;
    int64_t step = 1, largest_output = 0;
    std::atomic<int64_t> smallest_output{1};
    std::chrono::microseconds idle_pause{0};
    bool failed = false;
};

} // namespace gr::gpudsp
