#include "runtime/plan/message_joins.h"

#include "runtime/gnuradio_internals.h"

#include <gnuradio/block_detail.h>

#include <set>
#include <utility>

namespace gr::gpudsp {
namespace {

/// The blocks that end when a sender does: those without a stream input. One comes for each edge.
std::vector<block_sptr> dependents_of(gr::block& sender)
{
    std::vector<block_sptr> found;
    const pmt::pmt_t ports = sender.message_ports_out();
    for (size_t i = 0; i < pmt::length(ports); i++)
        for (const subscription& each : subscriptions_to(sender, pmt::vector_ref(ports, i)))
            if (each.reader->detail() && each.reader->detail()->ninputs() == 0)
                found.push_back(each.reader);
    return found;
}

/// Likewise, for every edge that an ending passes on its way from `first`. It does not pass through
/// the blocks that are `held`.
std::multiset<block_sptr> all_dependents_of(std::vector<block_sptr> first,
                                            const std::set<block_sptr>& held = {})
{
    std::multiset<block_sptr> found;
    for (size_t next = 0; next < first.size(); next++) { // the list grows meanwhile
        if (held.count(first[next]))
            continue;
        for (const block_sptr& each : dependents_of(*first[next])) {
            if (!found.count(each) && each->detail()->noutputs() == 0)
                first.push_back(each);
            found.insert(each);
        }
    }
    return found;
}

/// A topology that outlives its plan, and keeps no block alive.
class stream_ends {
public:
    explicit stream_ends(const topology& graph)
    {
        std::map<const topology::node*, size_t> places;
        for (const topology::node* each : graph.nodes()) {
            places[each] = d_members.size();
            d_members.push_back({each->any, each->detail});
            for (const topology::stream* input : each->inputs)
                d_members.back().writers.push_back(places.at(input->writer));
        }
    }

    /// The blocks that have ended, or have only what is queued left to do.
    std::vector<block_sptr> ending() const
    {
        std::vector<block_sptr> found;
        std::vector<bool> is_ending;
        for (const auto& [any, weak_detail, writers] : d_members) {
            const block_detail_sptr detail = weak_detail.lock();
            const bool is_unfed =
                !writers.empty() && std::all_of(writers.begin(), writers.end(),
                                                [&](size_t writer) { return is_ending[writer]; });
            is_ending.push_back(detail && (detail->done() || is_unfed));
            if (const block_sptr alive = any.lock(); alive && is_ending.back())
                found.push_back(alive);
        }
        return found;
    }

    /// The blocks that might not end before `join` does, which it therefore must not wait for. A
    /// stream holds up its writer as well as its readers.
    std::set<block_sptr> held_up_by(const block_sptr& join) const
    {
        std::set<block_sptr> found{join};
        for (size_t known = 0; std::exchange(known, found.size()) < found.size();) {
            for (const block_sptr& each : std::set(found))
                for (const block_sptr& dependent : dependents_of(*each))
                    found.insert(dependent);
            for (const member& reader : d_members)
                for (const size_t writer : reader.writers) {
                    const block_sptr from = d_members[writer].any.lock(), to = reader.any.lock();
                    if (from && to && (found.count(from) || found.count(to)))
                        found.insert({from, to});
                }
        }
        return found;
    }

private:
    struct member {
        std::weak_ptr<gr::block> any;
        std::weak_ptr<block_detail> detail;
        std::vector<size_t> writers = {};
    };
    std::vector<member> d_members;
};

} // namespace

void let_joins_await_their_senders(const topology& graph)
{
    std::vector<block_sptr> members;
    for (const topology::node* each : graph.nodes())
        members.push_back(each->any);
    const std::multiset<block_sptr> dependents = all_dependents_of(members);
    const auto ends = std::make_shared<const stream_ends>(graph);
    for (const block_sptr& join : std::set(dependents.begin(), dependents.end())) {
        if (dependents.count(join) < 2)
            continue;
        // The block keeps this rule, but a later start gives it another detail, and a lock may
        // change its senders.
        set_ending_rule(*join, [ends, run = std::weak_ptr(join->detail()),
                                ended = size_t(0)](const block_sptr& self) mutable {
            return run.lock() != self->detail() ||
                   ++ended >= all_dependents_of(ends->ending(), ends->held_up_by(self)).count(self);
        });
    }
}

} // namespace gr::gpudsp
