#include "runtime/pacing/stall_watch.h"

#include "runtime/adapter/block_state.h"
#include "runtime/gnuradio_internals.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_reader.h>

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;
using buffer_lock = gr::thread::scoped_lock;

constexpr auto tick = 10ms;
// Each look costs a paced flowgraph some CPU, so they get rarer while all is well.
constexpr auto tick_while_flowing = 50ms;
constexpr int ticks_before_relaxing = 50;

/// How wide a queue may be made after so many ticks in which nothing moved.
int64_t widest_bytes(int stalled_ticks, bool reader_polls, bool source_may_come)
{
    // One quiet tick may be a busy machine. A source that had nothing sleeps for 25 of them.
    constexpr int two_ticks = 2, half_a_second = 50, ten_seconds = 1000;
    if (source_may_come)
        return stalled_ticks < half_a_second ? 0 : stock_buffer_bytes();
    if (stalled_ticks < two_ticks)
        return 0;
    // A reader that keeps declining wants more input, or else has paused. What is queued during a
    // pause is heard late, so the wider the queue, the longer the wait.
    if (!reader_polls || stalled_ticks >= ten_seconds)
        return INT64_MAX;
    return stalled_ticks < half_a_second ? stock_buffer_bytes() : 8 * stock_buffer_bytes();
}

/// A reader that declines may only have paused. In a program that was written for stock blocks, it
/// must have.
bool would_hang_in_stock(int stalled_ticks, bool reader_polls, const topology& graph)
{
    constexpr int half_a_second = 50, two_seconds = 200;
    const auto is_moved = [](const topology::node* each) {
        return each->ours && state_of(*each->ours).role.is_moved;
    };
    return reader_polls ? stalled_ticks >= two_seconds &&
                              std::none_of(graph.nodes().begin(), graph.nodes().end(), is_moved)
                        : stalled_ticks >= half_a_second;
}

struct activity {
    uint64_t items_moved = 0;
    bool in_work = false;
};

activity activity_of(const topology& graph)
{
    activity all;
    for (const topology::stream& each : graph.streams()) {
        gr::buffer& buffer = *each.buffer;
        const buffer_lock lock(*buffer.mutex());
        all.in_work = all.in_work || is_in_use(buffer);
        all.items_moved += buffer.nitems_written();
        for (size_t i = 0; i < buffer.nreaders(); i++)
            all.items_moved += buffer.reader(i)->nitems_read();
    }
    return all;
}

} // namespace

stall_watch::stall_watch(const topology& graph, std::vector<std::shared_ptr<queue_limit>> limits,
                         const std::atomic<uint64_t>& calls)
    : d_graph(graph), d_limits(std::move(limits)), d_calls(calls), d_thread([this] { watch(); })
{
}

stall_watch::~stall_watch()
{
    {
        const std::lock_guard lock(d_mutex);
        d_ended = true;
    }
    d_ending.notify_one();
    d_thread.join();
}

void stall_watch::watch()
{
    uint64_t items_moved = 0, calls = 0;
    int stalled_ticks = 0, flowing_ticks = 0;
    std::unique_lock lock(d_mutex);
    while (!d_ending.wait_for(lock,
                              flowing_ticks < ticks_before_relaxing ? tick : tick_while_flowing,
                              [this] { return d_ended; })) {
        flowing_ticks = std::min(flowing_ticks + 1, ticks_before_relaxing);
        const activity now = activity_of(d_graph);
        const uint64_t calls_before = std::exchange(calls, d_calls);
        const bool is_polling = calls != calls_before;
        // Before the first item, blocks may still be starting.
        if (std::exchange(items_moved, now.items_moved) != now.items_moved || items_moved == 0) {
            stalled_ticks = 0;
            continue;
        }
        if (now.in_work && !is_polling) // a throttle or a sound card, in one long call
            continue;
        flowing_ticks = 0;
        stalled_ticks = std::min(stalled_ticks, INT_MAX - 1) + 1;
        const bool source_may_come = waits_for_a_source();
        const bool beyond_stock =
            !source_may_come && would_hang_in_stock(stalled_ticks, is_polling, d_graph);
        if (const int64_t widest = widest_bytes(stalled_ticks, is_polling, source_may_come))
            widen_queues(widest, beyond_stock);
        // A reader looks again only four times a second.
        constexpr int ticks_between_looks = 25;
        if (beyond_stock && stalled_ticks % ticks_between_looks == 0)
            widen_windows();
    }
}

void stall_watch::widen_windows()
{
    for (const topology::stream& each : d_graph.streams())
        for (const auto& [reader, port] : each.readers) {
            if (!d_limits[each.index] || reader->ours || !could_write(*reader))
                continue;
            const buffer_lock lock(*each.buffer->mutex());
            if (unread_by(*reader->detail->input(port)) > *d_limits[each.index]->window())
                d_limits[each.index]->widen_window();
        }
}

/// Whether a block has not ended, and has room to write. Asking a limited buffer for its room would
/// change the limit, so this goes by the writer's own last look.
bool stall_watch::could_write(const topology::node& writer) const
{
    const int smallest = std::max(writer.any->output_multiple(), writer.any->min_noutput_items());
    return std::all_of(writer.outputs.begin(), writer.outputs.end(), [&](const auto* output) {
        if (auto* ours = dynamic_cast<ring*>(output->buffer.get());
            ours && d_limits[output->index] &&
            ours->free_items() < state_of(*writer.ours).smallest_output)
            return false;
        const buffer_lock lock(*output->buffer->mutex());
        const std::shared_ptr<queue_limit>& limit = d_limits[output->index];
        return !output->buffer->done() &&
               (limit ? !limit->is_full() : output->buffer->space_available() >= smallest);
    });
}

bool stall_watch::waits_for_a_source() const
{
    return std::any_of(d_graph.nodes().begin(), d_graph.nodes().end(), [this](const auto* each) {
        return each->inputs.empty() && could_write(*each);
    });
}

bool stall_watch::holds_writer(const topology::stream& limited) const
{
    const buffer_lock lock(*limited.buffer->mutex());
    return d_limits[limited.index] && d_limits[limited.index]->holds_writer();
}

void stall_watch::widen_queues(int64_t below_bytes, bool beyond_stock)
{
    // A queue is the cause if a reader could go on and does not. Those upstream of it are only
    // full because it is.
    std::vector<const topology::stream*> held, causes;
    std::vector<bool> leads_to_cause(d_graph.nodes().size());
    for (auto writer = d_graph.nodes().rbegin(); writer != d_graph.nodes().rend(); ++writer)
        for (const topology::stream* each : (*writer)->outputs) {
            const auto any_reader = [&](auto test) {
                return std::any_of(
                    each->readers.begin(), each->readers.end(),
                    [&](const topology::reader& reader) { return test(*reader.by); });
            };
            bool found =
                any_reader([&](const auto& reader) { return bool(leads_to_cause[reader.index]); });
            if (!found && holds_writer(*each)) {
                held.push_back(each);
                found = any_reader([this](const auto& reader) { return could_write(reader); });
                if (found)
                    causes.push_back(each);
            }
            if (found)
                leads_to_cause[(*writer)->index] = true;
        }
    for (const topology::stream* each : causes.empty() ? held : causes) {
        queue_limit& limit = *d_limits[each->index];
        if (const buffer_lock lock(*each->buffer->mutex());
            limit.is_below_stock() || limit.items() * each->item_bytes() < below_bytes)
            limit.widen(beyond_stock);
        wake_writer(*each->writer->detail);
    }
}

} // namespace gr::gpudsp
