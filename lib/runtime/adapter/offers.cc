#include "runtime/adapter/offers.h"

#include "base/text.h"

namespace gr::gpudsp {
namespace {

std::vector<int64_t> checked_needs(block& owner)
{
    const block_state& run = state_of(owner);
    std::vector<int64_t> needed = owner.op().needs(run.inputs.size());
    const int left = int(leaves_an_item(owner.op(), run.outputs.size()));
    for (size_t port = 0; port < run.inputs.size(); port++)
        if (const int64_t longest = run.inputs[port].longest_step() - left; needed[port] > longest)
            throw std::runtime_error(text("it needs ", needed[port], " items at once on input ",
                                          port, ", and the buffer there gives ", longest,
                                          "; enlarge it with set_min_output_buffer()"));
    return needed;
}

std::optional<op_offer> offer_for_varying_counts(block& owner, const gr_vector_int& available,
                                                 int64_t room)
{
    const block_state& run = state_of(owner);
    const std::vector<int64_t> needed = checked_needs(owner);
    op_offer offer{{}, room};
    for (size_t port = 0; port < run.inputs.size(); port++) {
        const input& each = run.inputs[port];
        const int64_t before_stop =
            std::max<int64_t>(run.last_item - int64_t(owner.nitems_read(port)), 0);
        int64_t items =
            std::min({int64_t(available[port]), std::max(each.limit(), needed[port]), before_stop});
        // The input may have ended since the scheduler counted.
        const bool ends = items == before_stop || each.ends_after(items);
        if (!ends && leaves_an_item(owner.op(), run.outputs.size()))
            items = std::max<int64_t>(std::min<int64_t>(items, available[port] - 1), 0);
        if (!ends && items < needed[port])
            return {};
        offer.is_last |= ends;
        offer.available.push_back(items);
    }
    return offer;
}

} // namespace

gr_vector_int items_required(block& owner)
{
    const block_state& run = state_of(owner);
    const auto lock = owner.op().hold();
    const std::vector<int64_t> needed = checked_needs(owner);
    gr_vector_int required(run.inputs.size(), 0);
    for (size_t port = 0; port < required.size(); port++)
        if (!owner.op().traits().drains || !(run.is_cut_short() || run.inputs[port].has_ended()))
            required[port] =
                int(needed[port]) + int(leaves_an_item(owner.op(), run.outputs.size()));
    return required;
}

std::optional<op_offer> offer_from(block& owner, const gr_vector_int& available, int64_t room)
{
    if (owner.op().traits().counts_vary)
        return offer_for_varying_counts(owner, available, room);
    const block_state& run = state_of(owner);
    const int64_t longest_call =
        run.outputs.empty() ? std::max<int64_t>(owner.max_noutput_items(), run.step) : INT_MAX;
    op_offer offer{{}, room};
    for (size_t port = 0; port < run.inputs.size(); port++)
        offer.available.push_back(
            std::min({int64_t(available[port]), run.inputs[port].limit(), longest_call}));
    return offer;
}

} // namespace gr::gpudsp
