#include "runtime/reports.h"

#include "runtime/run_plan.h"

#include <cmath>

namespace gr::gpudsp {
namespace {

/// The scheduler ends a sink as soon as its input has ended and is empty. So one that drains leaves
/// an item unread until then.
int64_t items_left_unread(const block_state& run)
{
    return run.outputs.empty() && run.reporter->drains() && !run.inputs[0].has_ended() ? 1 : 0;
}

pmt::pmt_t message_of(const report& made)
{
    const pmt::pmt_t fields = dictionary_of(made.fields);
    return made.samples
               ? pmt::cons(fields, pmt::init_c32vector(made.samples->size(), *made.samples))
               : fields;
}

} // namespace

pmt::pmt_t dictionary_of(const op_fields& fields)
{
    pmt::pmt_t dictionary = pmt::make_dict();
    for (const auto& [key, value] : fields) {
        const auto* whole = std::get_if<int64_t>(&value);
        dictionary = pmt::dict_add(dictionary, pmt::mp(key),
                                   whole ? pmt::from_long(*whole)
                                         : pmt::from_double(std::get<double>(value)));
    }
    return dictionary;
}

gr_vector_int items_required(const block_state& run)
{
    if (run.inputs.empty() || (run.reporter->drains() && run.inputs[0].has_ended()))
        return gr_vector_int(run.inputs.size(), 0);
    const auto lock = run.reporter->hold();
    const std::vector<int64_t> needed = run.reporter->needs(run.inputs.size());
    gr_vector_int required(needed.begin(), needed.end());
    required[0] += int(items_left_unread(run));
    return required;
}

/// Returns whether any item was taken or given.
bool block::advance_reporting(int room, const gr_vector_int& available,
                              const gr_vector_const_void_star& host)
{
    block_state& run = *d_state;
    if (run.in_flight[0]) {
        const idle_clock::busy waiting(*run.clock);
        run.in_flight[0]->wait();
    }
    auto lock = d_op->hold();
    if (d_op->finished())
        return false;
    reporting_op::offer given;
    given.room = room_within(room);
    for (size_t port = 0; port < run.inputs.size(); port++) {
        input& each = run.inputs[port];
        int64_t items = std::min<int64_t>(available[port], each.limit());
        if (port == 0) {
            given.is_last = each.ends_after(items);
            // The input may have ended since the scheduler counted.
            if (!given.is_last && run.outputs.empty() && run.reporter->drains())
                items = std::max<int64_t>(std::min<int64_t>(items, available[port] - 1), 0);
        }
        given.available.push_back(items);
        given.inputs.push_back(each.begin(items, host[port]));
    }
    for (ring* output : run.outputs)
        given.outputs.push_back(output->begin_write(d_op->queue(), given.room));

    run.clock->count_call();
    std::optional<idle_clock::busy> working;
    if (run.is_built_in) // a user's op may be asleep, setting the pace
        working.emplace(*run.clock);
    const reporting_op::counts done = run.reporter->serve(given);
    for (size_t port = 0; port < run.outputs.size(); port++)
        run.outputs[port]->end_write(d_op->queue(), done.produced[port]);
    const event_ptr passed = d_op->queue().record();
    run.in_flight = {run.in_flight[1], passed};
    pass_tags({});
    std::vector<tag_t> tags;
    for (size_t from = 0; from < run.inputs.size(); from++) {
        run.inputs[from].end(done.taken[from], passed);
        get_tags_in_window(tags, from, 0,
                           tag_propagation_policy() == TPP_CUSTOM ? done.taken[from] : 0);
        for (const tag_t& tag : tags)
            for (size_t to = 0; to < run.outputs.size(); to++) {
                tag_t moved = tag;
                moved.offset =
                    run.first_written[to] +
                    std::llround(double(tag.offset - run.first_read[from]) * relative_rate());
                add_item_tag(to, moved);
            }
    }
    for (const report& made : run.reporter->take_reports())
        message_port_pub(pmt::mp(made.port), message_of(made));
    lock.unlock();

    bool has_moved = false;
    for (size_t port = 0; port < run.outputs.size(); port++)
        if (const int64_t items = done.produced[port]) {
            run.outputs[port]->publish(items, passed, run.downloads.get());
            produce(int(port), int(items));
            has_moved = true;
        }
    for (size_t port = 0; port < run.inputs.size(); port++) {
        run.inputs[port].wait_for_upload();
        consume(int(port), int(done.taken[port]));
        has_moved |= done.taken[port] > 0;
    }
    return has_moved;
}

} // namespace gr::gpudsp
