#include "runtime/plan/run_plan.h"

#include "base/notify.h"
#include "runtime/adapter/block_state.h"
#include "runtime/adapter/failures.h"
#include "runtime/adapter/stock_rotator.h"
#include "runtime/gnuradio_internals.h"
#include "runtime/plan/buffer_planner.h"

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;

std::atomic<uint64_t> joins{0};

std::mutex plans_mutex;
auto& plans = *new std::vector<std::weak_ptr<run_plan>>; // flowgraphs may outlive static objects

} // namespace

std::shared_ptr<run_plan> run_plan::join(gr::block& member)
{
    // The scheduler starts every block in its own thread, and runs none until all have started.
    static auto& not_yet_joined = *new std::map<const gr::block*, std::shared_ptr<run_plan>>;
    const std::lock_guard lock(plans_mutex);
    joins++;
    if (!not_yet_joined.count(&member)) {
        const auto made = std::make_shared<run_plan>(
            std::static_pointer_cast<gr::block>(member.shared_from_this()));
        for (const topology::node* each : made->graph().nodes())
            if (each->ours || each->is_recorder())
                not_yet_joined[each->any.get()] = made;
        plans.erase(std::remove_if(plans.begin(), plans.end(),
                                   [](const auto& each) { return each.expired(); }),
                    plans.end());
        plans.push_back(made);
    }
    return not_yet_joined.extract(&member).mapped();
}

uint64_t run_plan::joins_so_far() { return joins; }

std::vector<std::shared_ptr<run_plan>> run_plan::running()
{
    std::vector<std::shared_ptr<run_plan>> all;
    const std::lock_guard lock(plans_mutex);
    for (const auto& each : plans)
        if (auto plan = each.lock())
            all.push_back(std::move(plan));
    return all;
}

run_plan::run_plan(const block_sptr& member) : d_graph(member)
{
    for (const topology::node* each : d_graph.nodes()) {
        keep_vector_plot_current(*each->any);
        if (each->ours ? state_of(*each->ours).role.is_moved : has_an_oscillator(*each->any))
            d_start.rotator_step = measured_rotator_step;
        if (!each->ours)
            continue;
        // Only a start() gives a block a new detail.
        d_start.follows_unlock |=
            std::exchange(state_of(*each->ours).last_detail, each->detail).lock() == each->detail;
    }
    d_limits = plan_buffers(d_graph, d_status);
    if (std::any_of(d_limits.begin(), d_limits.end(),
                    [](const auto& limit) { return bool(limit); }))
        d_watch.emplace(d_graph, d_limits, d_status->foreign_calls);
}

void run_plan::drain(std::chrono::steady_clock::time_point deadline)
{
    if (d_is_drained.exchange(true))
        return;
    constexpr auto longest_call = 500ms; // a queue that stands still for longer is held up
    // One stream after another, so that those downstream keep their long calls meanwhile.
    for (const topology::node* writer : d_graph.nodes())
        for (const topology::stream* each : writer->outputs) {
            auto moved = std::chrono::steady_clock::now();
            for (int64_t least = INT64_MAX; d_limits[each->index];) {
                gr::thread::scoped_lock lock(*each->buffer->mutex());
                const int64_t excess = d_limits[each->index]->hold_to_stock();
                lock.unlock();
                if (excess <= 0)
                    break;
                const auto now = std::chrono::steady_clock::now();
                if (excess < std::exchange(least, std::min(least, excess)))
                    moved = now;
                if (d_status->failed || now > std::min(deadline, moved + longest_call))
                    return;
                std::this_thread::sleep_for(200us);
            }
        }
}

void drain(const top_block& flowgraph, std::chrono::milliseconds patience)
{
    const auto all = run_plan::running();
    if (all.empty())
        return;
    const auto deadline = std::chrono::steady_clock::now() + patience;
    const std::vector<long> ids = block_ids(flowgraph);
    for (const auto& plan : all)
        if (std::count(ids.begin(), ids.end(), plan->graph().nodes().front()->any->unique_id()))
            plan->drain(deadline);
}

void run_plan::advise_once(const gr::block& from, const std::string& advice)
{
    const std::lock_guard lock(d_mutex);
    if (d_advice_given.insert(advice).second)
        notify(from.alias() + " " + advice);
}

} // namespace gr::gpudsp
