#include "runtime/adapter/failures.h"

#include "base/notify.h"
#include "runtime/adapter/block_state.h"
#include "runtime/gnuradio_internals.h"
#include "runtime/plan/run_plan.h"

#include <algorithm>
#include <list>
#include <mutex>
#include <typeinfo>

namespace gr::gpudsp {
namespace {

struct kept_failure {
    failure facts;
    std::exception_ptr cause;
};

struct registry {
    std::mutex mutex;
    std::list<kept_failure> uncollected;
    uint64_t total = 0;
};

// Never destroyed: a Python exception cannot be released once the interpreter has gone.
registry& failures()
{
    static auto& all = *new registry;
    return all;
}

} // namespace

void record_failure(const basic_block& failed)
{
    std::exception_ptr cause = std::current_exception();
    std::string message;
    try {
        throw;
    } catch (const std::exception& error) {
        message = failed.alias() + " failed: " + error.what();
        notify(message);
        if (typeid(error) == typeid(std::runtime_error))
            cause = std::make_exception_ptr(std::runtime_error(message));
    }
    const std::lock_guard lock(failures().mutex);
    failures().uncollected.push_back({{++failures().total, failed.unique_id(), message}, cause});
}

void fail(block& failed)
{
    block_state& run = state_of(failed);
    if (run.plan)
        run.plan->status().failed = true;
    if (!std::exchange(run.failed, true))
        record_failure(failed);
}

void run_unless_failed(block& owner, const std::function<void()>& action)
{
    if (!state_of(owner).failed)
        guarded(owner, action);
}

std::vector<failure> uncollected_failures()
{
    const std::lock_guard lock(failures().mutex);
    std::vector<failure> all;
    for (const kept_failure& each : failures().uncollected)
        all.push_back(each.facts);
    return all;
}

std::exception_ptr collect_failures(const std::vector<uint64_t>& serials)
{
    // Releasing a Python exception runs Python, so that happens outside the lock.
    std::list<kept_failure> collected;
    {
        const std::lock_guard lock(failures().mutex);
        auto& all = failures().uncollected;
        for (auto next = all.begin(); next != all.end();)
            if (const auto each = next++;
                std::count(serials.begin(), serials.end(), each->facts.serial))
                collected.splice(collected.end(), all, each);
    }
    return collected.empty() ? nullptr : collected.front().cause;
}

std::vector<long> block_ids(const top_block& flowgraph)
{
    std::vector<long> ids;
    for (const basic_block_sptr& each : flattened(flowgraph)->calc_used_blocks())
        ids.push_back(each->unique_id());
    return ids;
}

void cut_recordings_short(const top_block& flowgraph)
{
    for (const basic_block_sptr& each : flattened(flowgraph)->calc_used_blocks())
        if (auto* sink = dynamic_cast<recorder*>(each.get()))
            sink->cut_short();
}

void throw_if_failed(const top_block& flowgraph)
{
    const std::vector<long> ids = block_ids(flowgraph);
    std::vector<uint64_t> serials;
    for (const failure& each : uncollected_failures())
        if (std::count(ids.begin(), ids.end(), each.block) > 0)
            serials.push_back(each.serial);
    if (const std::exception_ptr first = collect_failures(serials))
        std::rethrow_exception(first);
}

} // namespace gr::gpudsp
