#include "runtime/adapter/reports.h"

#include "base/text.h"
#include "runtime/plan/run_plan.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/block_registry.h>

namespace gr::gpudsp {
namespace {

/// The scheduler ends a sink as soon as its input has ended and is empty. So one that drains leaves
/// an item unread until then.
bool leaves_an_item(const block_state& run)
{
    return run.outputs.empty() && run.reporter->drains();
}

/// The op must be held.
std::vector<int64_t> needs_of(const block_state& run)
{
    std::vector<int64_t> needed = run.reporter->needs(run.inputs.size());
    for (size_t port = 0; port < run.inputs.size(); port++)
        if (const int64_t most = run.inputs[port].longest_step() - int(leaves_an_item(run));
            needed[port] > most)
            throw std::runtime_error(text("it needs ", needed[port], " items at once on input ",
                                          port, ", and the buffer there gives ", most,
                                          "; enlarge it with set_min_output_buffer()"));
    return needed;
}

pmt::pmt_t message_of(const report& made)
{
    const pmt::pmt_t fields = dictionary_of(made.fields);
    return made.samples
               ? pmt::cons(fields, pmt::init_c32vector(made.samples->size(), *made.samples))
               : fields;
}

/// GNU Radio's message queues have no bound, so a slow reader must hold the stream back.
bool has_a_reader_behind(block& owner)
{
    constexpr size_t most_unread = 1024;
    for (const std::string& name : state_of(owner).reporter->message_ports())
        for (pmt::pmt_t rest = owner.message_subscribers(pmt::mp(name)); pmt::is_pair(rest);
             rest = pmt::cdr(rest)) {
            const pmt::pmt_t port = pmt::cdar(rest);
            const auto reader = std::dynamic_pointer_cast<gr::block>(
                global_block_registry.block_lookup(pmt::caar(rest)));
            if (reader && reader->nmsgs(port) > most_unread && !reader->empty_handled_p(port) &&
                reader->detail() && !reader->detail()->done())
                return true;
        }
    return false;
}

void send_reports(block& owner)
{
    for (const report& made : state_of(owner).reporter->take_reports())
        owner.message_port_pub(pmt::mp(made.port), message_of(made));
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
    const auto lock = run.reporter->hold();
    const std::vector<int64_t> needed = needs_of(run);
    gr_vector_int required(run.inputs.size(), 0);
    for (size_t port = 0; port < required.size(); port++)
        if (!run.reporter->drains() || !run.inputs[port].has_ended())
            required[port] = int(needed[port]) + int(leaves_an_item(run));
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
    if (d_op->finished() || has_a_reader_behind(*this))
        return false;
    reporting_op::offer given;
    given.room = room_within(room) / d_op->shape().frame_out * d_op->shape().frame_out;
    const std::vector<int64_t> needed = needs_of(run);
    std::vector<bool> ends;
    for (size_t port = 0; port < run.inputs.size(); port++) {
        const input& each = run.inputs[port];
        int64_t items = std::min<int64_t>(available[port], std::max(each.limit(), needed[port]));
        // The input may have ended since the scheduler counted.
        ends.push_back(each.ends_after(items));
        if (!ends.back() && leaves_an_item(run))
            items = std::max<int64_t>(std::min<int64_t>(items, available[port] - 1), 0);
        if (!ends.back() && items < needed[port])
            return false;
        given.is_last |= ends.back();
        given.available.push_back(items);
    }
    for (size_t port = 0; port < run.inputs.size(); port++)
        given.inputs.push_back(run.inputs[port].begin(given.available[port], host[port]));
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
    pass_tags_at_rate(done.taken);
    send_reports(*this);
    for (size_t port = 0; port < run.inputs.size(); port++)
        run.inputs[port].end(done.taken[port], passed);
    lock.unlock();

    bool has_moved = false, is_emptied = false;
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
        is_emptied |= ends[port] && done.taken[port] == given.available[port];
    }
    if (is_emptied && leaves_an_item(run) && !d_op->finished()) { // it is not called again
        lock = d_op->hold();
        given.available.assign(run.inputs.size(), 0);
        run.reporter->serve(given);
        send_reports(*this);
    }
    return has_moved;
}

} // namespace gr::gpudsp
