#include "runtime/stall_watch.h"

#include "runtime/gnuradio_internals.h"

#include <gnuradio/buffer_reader.h>

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;
using buffer_lock = gr::thread::scoped_lock;

constexpr auto tick = 10ms;
constexpr auto tick_while_flowing = 50ms; // each look costs a paced flowgraph some CPU
// One quiet tick may be a busy machine. A source that had nothing sleeps for 25 of them.
constexpr int ticks_when_sure = 2, ticks_when_unsure = 50;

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

/// Whether a block has not ended, and has room to write.
bool could_write(const topology::node& writer)
{
    const int smallest = std::max(writer.any->output_multiple(), writer.any->min_noutput_items());
    return std::all_of(writer.outputs.begin(), writer.outputs.end(), [&](const auto* output) {
        const buffer_lock lock(*output->buffer->mutex());
        return !output->buffer->done() && output->buffer->space_available() >= smallest;
    });
}

bool waits_for_a_source(const topology& graph)
{
    return std::any_of(graph.nodes().begin(), graph.nodes().end(),
                       [](const auto* each) { return each->inputs.empty() && could_write(*each); });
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
    while (!d_ending.wait_for(lock, flowing_ticks < ticks_when_unsure ? tick : tick_while_flowing,
                              [this] { return d_ended; })) {
        flowing_ticks = std::min(flowing_ticks + 1, ticks_when_unsure);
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
        if (++stalled_ticks >= ticks_when_unsure)
            widen_queues(INT64_MAX);
        else if (stalled_ticks >= ticks_when_sure && !waits_for_a_source(d_graph))
            // A reader that keeps declining wants more input, or else paces itself that way.
            widen_queues(is_polling ? stock_buffer_bytes : INT64_MAX);
    }
}

bool stall_watch::holds_writer(const topology::stream& limited) const
{
    const buffer_lock lock(*limited.buffer->mutex());
    return d_limits[limited.index] && d_limits[limited.index]->holds_writer();
}

void stall_watch::widen_queues(int64_t below_bytes)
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
                found = any_reader(could_write);
                if (found)
                    causes.push_back(each);
            }
            if (found)
                leads_to_cause[(*writer)->index] = true;
        }
    for (const topology::stream* each : causes.empty() ? held : causes) {
        queue_limit& limit = *d_limits[each->index];
        if (const buffer_lock lock(*each->buffer->mutex());
            limit.items() * each->item_bytes() < below_bytes)
            limit.widen();
        wake_writer(*each->writer->detail);
    }
}

} // namespace gr::gpudsp
