#pragma once

#include "core/reporting_op.h"
#include "runtime/input.h"
#include "runtime/ring.h"

#include <gnuradio/gpudsp/block.h>

#include <array>
#include <optional>

namespace gr::gpudsp {

class run_plan;

/// What the user asked of an output's buffer, in items; 0 or less for nothing.
struct buffer_request {
    int64_t min_items = 0, max_items = 0;
};

/// The last tags that passed a block and say what the stream is, for a sink that joins later.
struct stream_labels {
    std::optional<tag_t> rate, frequency;
    size_t wiring = 0; ///< a hash of the blocks upstream; the tags hold while it stays the same
};

/// The part of a block that only the library sees.
struct block_state {
    /// Whether the op is this library's. A user's op may sleep, or have state that we cannot see.
    bool is_built_in = false;
    reporting_op* reporter = nullptr; ///< the op, if it is one
    std::atomic<int64_t> buffer_bytes{0};
    std::vector<buffer_request> requests; ///< one for each connected output
    stream_labels labels;

    // Set by the plan, for one run.
    std::shared_ptr<run_plan> plan;
    std::shared_ptr<idle_clock> clock;
    std::vector<input> inputs;
    std::vector<ring*> outputs;
    std::vector<op*> absorbed; ///< those after it whose work it does

    /// For a reporter: its ports' counts when the run began.
    std::vector<uint64_t> first_read, first_written;

    std::unique_ptr<queue> downloads;
    std::array<event_ptr, 2> in_flight;
    int64_t step = 1, largest_output = 0;
    std::atomic<int64_t> smallest_output{1};
    std::chrono::microseconds idle_pause{0};
    bool failed = false;
};

} // namespace gr::gpudsp
