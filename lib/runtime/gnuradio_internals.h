#pragma once

// Every tie to the parts of GNU Radio's scheduler that are not meant for blocks.

#include <gnuradio/buffer.h>
#include <gnuradio/flowgraph.h>
#include <gnuradio/gpudsp/block.h>
#include <gnuradio/top_block.h>

#include <atomic>
#include <chrono>
#include <functional>

namespace gr::blocks {
class file_sink_base;
}

namespace gr::gpudsp {

/// Makes a block that waits for room on an output look again.
void wake_writer(block_detail& writer);
/// Makes a block look again, whatever it waits for.
void wake_block(block_detail& any);
/// Whether a block is run by this thread.
bool runs_in(const block_detail& any, gr::thread::gr_thread_t thread);

/// Returns when an input has changed since the block's call began. Stopping interrupts it.
void wait_for_input(block_detail& reader, std::chrono::microseconds patience);

/// A stop can leave a buffer marked as in use. Call this while no block runs.
void forget_interrupted_calls(gr::buffer& stream);

// These four need the buffer's mutex.

/// Whether the writer or a reader is inside its work().
bool is_in_use(gr::buffer& stream);
/// The items that a reader has yet to take, whatever it shows.
int64_t unread_by(const buffer_reader& reader);
/// The items that the slowest reader has yet to take.
int64_t max_unread(gr::buffer& stream);
/// Drops the tags more than `margin` items behind every reader, and returns how many are left.
int64_t drop_old_tags(gr::buffer& stream, int64_t margin);

/// Limits the room that the writer of a stock buffer sees to what `room` returns, for as long as
/// `reader` has that input. `room` is called with the buffer's mutex held; an empty one lifts the
/// limit. Call this while no block runs.
void limit_writer(gr::block& reader, int port, std::function<int64_t()> room);

/// Shows a block that is not ours at most `window` items of an input in a call, for as long as it
/// has that input. Call this while no block runs.
void limit_reader(gr::block& reader, int port, std::shared_ptr<const std::atomic<int64_t>> window);
/// Whether a block's work gets one packet at a time, however many items wait.
bool takes_packets(const gr::block& reader);

struct subscription {
    block_sptr reader;
    pmt::pmt_t port; ///< the reader's
};
std::vector<subscription> subscriptions_to(gr::block& sender, const pmt::pmt_t& port);
/// Whenever a sender says that it has ended, the receiver hears that only if `may_end` agrees. Call
/// this while no block runs.
void set_ending_rule(gr::block& receiver, std::function<bool(const block_sptr& receiver)> may_end);

/// Of the file that its next items go to, or -1.
int descriptor_of(blocks::file_sink_base& sink);

/// Qt's vector sink draws the second item of each call. Given one item, it draws what the buffer
/// held a whole turn ago, which in ours can be minutes. So limit_reader() keeps an item back from
/// it.
bool draws_the_second_item(const gr::block& reader);

/// Which of our blocks the calling thread runs, or null. Each must say so in its start().
void set_running_block(const block* running);
const block* running_block();

/// A flowgraph's blocks and edges as they are connected now, however they are nested.
GPUDSP_API flowgraph_sptr flattened(const hier_block2& nested);

} // namespace gr::gpudsp
