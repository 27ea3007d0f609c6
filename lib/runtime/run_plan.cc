#include "runtime/run_plan.h"

#include "device/notify.h"
#include "runtime/buffer_planner.h"
#include "runtime/gnuradio_internals.h"

namespace gr::gpudsp {
namespace {

std::atomic<uint64_t> joins{0};

} // namespace

std::shared_ptr<run_plan> run_plan::join(gr::block& member)
{
    // The scheduler starts every block in its own thread, and runs none until all have started.
    static std::mutex mutex;
    static auto& not_yet_joined = *new std::map<const gr::block*, std::shared_ptr<run_plan>>;
    const std::lock_guard lock(mutex);
    joins++;
    if (!not_yet_joined.count(&member)) {
        const auto made = std::make_shared<run_plan>(
            std::static_pointer_cast<gr::block>(member.shared_from_this()));
        for (const topology::node* each : made->graph().nodes())
            if (each->ours || dynamic_cast<recorder*>(each->any.get()))
                not_yet_joined[each->any.get()] = made;
    }
    return not_yet_joined.extract(&member).mapped();
}

uint64_t run_plan::joins_so_far() { return joins; }

run_plan::run_plan(const block_sptr& member) : d_graph(member)
{
    for (const topology::node* each : d_graph.nodes())
        keep_vector_plot_current(*each->any);
    auto limits = plan_buffers(d_graph, d_status);
    if (std::any_of(limits.begin(), limits.end(), [](const auto& limit) { return bool(limit); }))
        d_watch.emplace(d_graph, std::move(limits), d_status->foreign_calls);
}

void run_plan::advise_once(const gr::block& from, const std::string& advice)
{
    const std::lock_guard lock(d_mutex);
    if (d_advice_given.insert(advice).second)
        notify(from.alias() + " " + advice);
}

} // namespace gr::gpudsp
