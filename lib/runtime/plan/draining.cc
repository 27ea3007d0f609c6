#include "runtime/plan/draining.h"

#include "runtime/adapter/block_state.h"
#include "runtime/adapter/failures.h"
#include "runtime/adapter/op_messages.h"
#include "runtime/gnuradio_internals.h"
#include "runtime/plan/block_kinds.h"
#include "runtime/plan/run_plan.h"
#include "runtime/plan/stream_demands.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_reader.h>

#include <dlfcn.h>

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;
using moment = std::chrono::steady_clock::time_point;

/// In the order of the flow.
std::vector<const topology::stream*> streams_from(const topology& graph,
                                                  const topology::stream& first)
{
    std::vector<const topology::stream*> found{&first};
    std::vector<bool> is_reached(graph.streams().size());
    is_reached[first.index] = true;
    for (const topology::node* each : graph.nodes())
        if (std::any_of(each->inputs.begin(), each->inputs.end(),
                        [&](const auto* input) { return bool(is_reached[input->index]); }))
            for (const topology::stream* output : each->outputs) {
                is_reached[output->index] = true;
                found.push_back(output);
            }
    return found;
}

bool may_pause(const topology::node& any)
{
    return observes_its_input(*any.any) || (any.ours && !state_of(*any.ours).follows_stock());
}

struct queue_on_the_way {
    const topology::stream* stream;
    topology::reader reader;
};

/// In the order of the flow. The queues before a block that may pause are short already.
std::vector<queue_on_the_way> queues_before(const topology& graph, const block& last)
{
    std::vector<queue_on_the_way> found;
    std::vector<bool> is_before(graph.nodes().size());
    for (auto next = graph.nodes().rbegin(); next != graph.nodes().rend(); ++next) {
        const topology::node& each = **next;
        if (each.ours != &last && (!is_before[each.index] || may_pause(each)))
            continue;
        for (size_t port = 0; port < each.inputs.size(); port++) {
            found.push_back({each.inputs[port], {*next, int(port)}});
            is_before[each.inputs[port]->writer->index] = true;
        }
    }
    std::reverse(found.begin(), found.end());
    return found;
}

class drainer {
public:
    drainer(const topology& graph, const run_status& status) : d_graph(graph), d_status(status) {}

    /// Until `excess`, which is called with the stream's mutex held, gives 0 or less. Returns false
    /// if the stream is held up for good, or at the deadline.
    template <class Excess>
    bool wait_for(const topology::stream& flowing, const Excess& excess,
                  moment deadline = moment::max()) const
    {
        // A block may be waiting for a core, and one that is at work for a disk.
        constexpr auto longest_pause = 500ms, longest_call = 10000ms;
        moment moved = std::chrono::steady_clock::now();
        for (int64_t smallest = INT64_MAX;; std::this_thread::sleep_for(200us)) {
            gr::thread::scoped_lock lock(*flowing.buffer->mutex());
            const int64_t left = excess();
            lock.unlock();
            if (left <= 0)
                return true;
            const moment now = std::chrono::steady_clock::now();
            if (left < std::exchange(smallest, std::min(smallest, left)))
                moved = now;
            if (d_status.failed || now > std::min(deadline, moved + longest_call) ||
                (now > moved + longest_pause && !is_at_work(flowing)))
                return false;
        }
    }

    void run_down(const topology::stream& limited, queue_limit& limit) const
    {
        gr::thread::scoped_lock lock(*limited.buffer->mutex());
        limit.hold_to_stock();
        lock.unlock();
        // Only our writers are offered more than a stock buffer's room.
        const bool is_ours = limited.writer->ours != nullptr;
        if (is_ours)
            wake_block(*limited.writer->detail);
        wait_for(limited, [&] { return limit.excess(is_ours); });
    }

    void cut_short(const topology::node& holder, moment deadline) const
    {
        block_state& state = state_of(*holder.ours);
        const topology::stream& input = *holder.inputs.at(0);
        state.last_item = items_written_to(input);
        wake_block(*holder.detail);
        const auto unfinished = [&] {
            const bool is_over = state.is_resting || holder.detail->done();
            return is_over ? int64_t(has_unread_messages(*holder.ours, 0)) : 1;
        };
        while (unfinished() && !d_status.failed && std::chrono::steady_clock::now() < deadline)
            std::this_thread::sleep_for(200us);
        for (const topology::stream* output : holder.outputs)
            follow_items(*output, deadline);
    }

    /// Until the reader has taken what the stream has now, but for `left` items. Returns as
    /// wait_for() does.
    bool wait_until_read(const topology::stream& flowing, const topology::reader& reader,
                         int64_t left) const
    {
        return wait_until_read_to(flowing, reader, items_written_to(flowing) - left, moment::max());
    }

private:
    bool wait_until_read_to(const topology::stream& flowing, const topology::reader& reader,
                            int64_t item, moment deadline) const
    {
        const auto unread = [&] {
            const block_detail_sptr& by = reader.by->detail;
            return by->done() ? 0 : item - int64_t(by->nitems_read(reader.port));
        };
        return wait_for(flowing, unread, deadline);
    }

    static int64_t items_written_to(const topology::stream& any)
    {
        const gr::thread::scoped_lock lock(*any.buffer->mutex());
        return int64_t(any.buffer->nitems_written());
    }

    /// Whether only blocks that cannot pause follow the stream, and one of them is in a call.
    bool is_at_work(const topology::stream& flowing) const
    {
        const auto reader_may_pause = [](const auto& each) { return may_pause(*each.by); };
        bool is_busy = false;
        for (const topology::stream* each : streams_from(d_graph, flowing)) {
            if (std::any_of(each->readers.begin(), each->readers.end(), reader_may_pause))
                return false;
            // A stream does not tell who is at work on it, and a stock writer may be our caller.
            const gr::thread::scoped_lock lock(*each->buffer->mutex());
            is_busy |= is_in_use(*each->buffer) && (each != &flowing || flowing.writer->ours);
        }
        return is_busy;
    }

    /// Until what `first` holds has reached the ends of the flowgraph.
    void follow_items(const topology::stream& first, moment deadline) const
    {
        const std::vector<stream_demand> demands = demands_of(d_graph);
        for (const topology::stream* each : streams_from(d_graph, first)) {
            const int64_t usable = items_written_to(*each) - demands[each->index].longest_step + 1;
            for (const topology::reader& reader : each->readers)
                if (!wait_until_read_to(*each, reader, usable, deadline))
                    return;
        }
    }

    const topology& d_graph;
    const run_status& d_status;
};

} // namespace

void drain(const topology& graph, const std::vector<std::shared_ptr<queue_limit>>& limits,
           const run_status& status, std::chrono::milliseconds patience)
{
    const drainer waiting(graph, status);
    // One stream after another, so that those downstream keep their long calls meanwhile.
    for (const topology::node* writer : graph.nodes())
        for (const topology::stream* each : writer->outputs)
            if (limits[each->index])
                waiting.run_down(*each, *limits[each->index]);
    const moment deadline = std::chrono::steady_clock::now() + patience;
    for (const topology::node* each : graph.nodes())
        if (each->ours && state_of(*each->ours).is_built_in && each->ours->op().traits().drains)
            waiting.cut_short(*each, deadline);
}

void drain(const top_block& flowgraph, std::chrono::milliseconds patience)
{
    const auto all = run_plan::running();
    if (all.empty())
        return;
    const std::vector<long> ids = block_ids(flowgraph);
    for (const auto& plan : all)
        if (std::count(ids.begin(), ids.end(), plan->graph().nodes().front()->any->unique_id()))
            plan->drain(patience);
}

void wait_for_queues_before(const block& reader)
{
    for (const auto& plan : run_plan::running()) {
        const drainer waiting(plan->graph(), plan->status());
        for (const auto& [stream, next] : queues_before(plan->graph(), reader)) {
            // A block on the way may need more items before it can go on.
            const int64_t left = next.by->ours == &reader ? 0 : stock_buffer_items(*stream) - 1;
            if (!waiting.wait_until_read(*stream, next, left))
                break;
        }
    }
}

void shorten_queues_before(const block& reader)
{
    for (const auto& plan : run_plan::running())
        for (const queue_on_the_way& each : queues_before(plan->graph(), reader))
            if (const auto& limit = plan->limits()[each.stream->index])
                drainer(plan->graph(), plan->status()).run_down(*each.stream, *limit);
}

} // namespace gr::gpudsp

/// GNU Radio tells a block of a stop() or lock() only once its readers are gone. Both begin by
/// interrupting the blocks' threads, so in a C++ program this takes the place of Boost's function,
/// which the linker puts after our library. In Python, the methods of top_block are wrapped
/// instead.
GPUDSP_API void boost::thread::interrupt()
{
    using namespace gr::gpudsp;
    for (const auto& plan : run_plan::running())
        if (const auto& nodes = plan->graph().nodes();
            std::any_of(nodes.begin(), nodes.end(), [this](const auto* each) {
                return runs_in(*each->detail, native_handle());
            }))
            plan->drain(std::chrono::seconds(1));
    static const auto boosts_own =
        reinterpret_cast<void (*)(thread*)>(dlsym(RTLD_NEXT, "_ZN5boost6thread9interruptEv"));
    boosts_own(this);
}
