#include "runtime/plan/run_plan.h"

#include "base/notify.h"
#include "runtime/adapter/block_state.h"
#include "runtime/adapter/stock_rotator.h"
#include "runtime/plan/buffer_planner.h"
#include "runtime/plan/draining.h"
#include "runtime/plan/message_joins.h"

namespace gr::gpudsp {
namespace {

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
        if (each->ours ? state_of(*each->ours).role.is_moved : has_an_oscillator(*each->any))
            d_start.rotator_step = measured_rotator_step;
        if (!each->ours)
            continue;
        // Only a start() gives a block a new detail.
        d_start.follows_unlock |=
            std::exchange(state_of(*each->ours).last_detail, each->detail).lock() == each->detail;
    }
    let_joins_await_their_senders(d_graph);
    d_limits = plan_buffers(d_graph, d_status, d_start.follows_unlock);
    if (std::any_of(d_limits.begin(), d_limits.end(),
                    [](const auto& limit) { return bool(limit); }))
        d_watch.emplace(d_graph, d_limits, d_status->foreign_calls);
}

void run_plan::drain(std::chrono::milliseconds patience)
{
    if (!d_status->is_draining.exchange(true))
        gpudsp::drain(d_graph, d_limits, *d_status, patience);
}

void run_plan::advise_once(const gr::block& from, const std::string& advice)
{
    const std::lock_guard lock(d_mutex);
    if (d_advice_given.insert(advice).second)
        notify(from.alias() + " " + advice);
}

} // namespace gr::gpudsp
