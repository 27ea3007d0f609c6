#include "runtime/failures.h"

#include "device/notify.h"

#include <gnuradio/gpudsp/block.h>

#include <algorithm>
#include <list>
#include <map>
#include <mutex>
#include <typeinfo>

namespace gr::gpudsp {
namespace {

struct failure {
    std::string alias;
    std::exception_ptr cause;
};

struct registry {
    std::mutex mutex;
    std::list<failure> uncollected;
    uint64_t total = 0;
    std::map<std::string, uint64_t> total_at_last; // by alias
};

// Never destroyed: a Python exception cannot be released once the interpreter has gone.
registry& failures()
{
    static auto& all = *new registry;
    return all;
}

} // namespace

void record_failure(const std::string& alias)
{
    std::exception_ptr cause = std::current_exception();
    try {
        throw;
    } catch (const std::exception& error) {
        const std::string message = alias + " failed: " + error.what();
        notify(message);
        if (typeid(error) == typeid(std::runtime_error))
            cause = std::make_exception_ptr(std::runtime_error(message));
    }
    const std::lock_guard lock(failures().mutex);
    failures().uncollected.push_back({alias, cause});
    failures().total_at_last[alias] = ++failures().total;
}

uint64_t failures_so_far()
{
    const std::lock_guard lock(failures().mutex);
    return failures().total;
}

bool failed_since(uint64_t failures_then, const std::set<std::string>& aliases)
{
    const std::lock_guard lock(failures().mutex);
    const auto& last = failures().total_at_last;
    return std::any_of(last.begin(), last.end(), [&](const auto& each) {
        return each.second > failures_then && aliases.count(each.first);
    });
}

std::vector<std::string> failed_blocks()
{
    const std::lock_guard lock(failures().mutex);
    std::vector<std::string> aliases;
    for (const failure& each : failures().uncollected)
        aliases.push_back(each.alias);
    return aliases;
}

void throw_failure_of(const std::vector<std::string>& aliases)
{
    std::list<failure> collected;
    {
        const std::lock_guard lock(failures().mutex);
        auto& all = failures().uncollected;
        for (auto next = all.begin(); next != all.end();)
            if (const auto each = next++; std::count(aliases.begin(), aliases.end(), each->alias))
                collected.splice(collected.end(), all, each);
    }
    if (!collected.empty())
        std::rethrow_exception(collected.front().cause);
}

void throw_if_failed() { throw_failure_of(failed_blocks()); }

} // namespace gr::gpudsp
