#include <gnuradio/gpudsp/block.h>

#include "core/checks.h"
#include "fft/fftw_plan.h"
#include "fusion/fusion.h"
#include "runtime/adapter/block_state.h"
#include "runtime/adapter/failures.h"
#include "runtime/adapter/offers.h"
#include "runtime/adapter/op_messages.h"
#include "runtime/buffers/buffer_size.h"
#include "runtime/gnuradio_internals.h"
#include "runtime/plan/fused_chains.h"
#include "runtime/plan/run_plan.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_double_mapped.h>
#include <gnuradio/fft/fft.h>

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;

// A block that has nothing to do is asked again after a pause that doubles from one to the other.
constexpr std::chrono::microseconds shortest_pause = 50us, longest_pause = 10ms;

// GNU Radio's message queues have no bound, so a slow reader must hold the stream back.
constexpr size_t max_unread_messages = 1024;

// Stock blocks plan with the same FFTW, whose planner is not thread safe.
std::shared_ptr<void> lock_stock_planner()
{
    auto& mutex = gr::fft::planner::mutex(); // Boost's up to GNU Radio 3.10.2
    return std::make_shared<std::lock_guard<std::remove_reference_t<decltype(mutex)>>>(mutex);
}
const bool planner_is_shared = (share_fftw_planner(lock_stock_planner), true);

io_signature::sptr signature(const std::vector<port>& ports, int min_ports, int max_ports,
                             const buffer_type_base& buffers)
{
    if (ports.empty())
        return io_signature::make(0, 0, 0);
    std::vector<int> sizes(ports.size());
    std::transform(ports.begin(), ports.end(), sizes.begin(),
                   [](const port& each) { return int(each.item_bytes()); });
    return io_signature::makev(min_ports, max_ports, sizes,
                               gr_vector_buffer_type(ports.size(), buffers));
}

// Our buffer type on an input would make GNU Radio refuse, or hang on, fan-outs.
io_signature::sptr inputs_of(const op_shape& shape)
{
    const int count = int(shape.inputs.size());
    return signature(shape.inputs, count - shape.optional_inputs,
                     shape.more_inputs ? io_signature::IO_INFINITE : count,
                     buffer_double_mapped::type);
}

io_signature::sptr outputs_of(const op_shape& shape)
{
    const int count = int(shape.outputs.size());
    return signature(shape.outputs, count - shape.optional_outputs,
                     shape.more_outputs ? io_signature::IO_INFINITE : count, ring::type());
}

/// A wait for CUDA spins, and takes a core from those that read a file or run stock blocks. With a
/// further call in flight, a block can afford to wake a little late.
void sleep_until_passed(event& awaited)
{
    const auto began = std::chrono::steady_clock::now();
    while (!awaited.done())
        std::this_thread::sleep_for((std::chrono::steady_clock::now() - began) / 8 + 1us);
    awaited.wait();
}

/// Holds the op, with the latest settings of the blocks that it has absorbed.
std::unique_lock<std::mutex> hold_for_work(op& own, const block_state& run)
{
    // In the stream's order, so that no sample meets a setting older than one it has passed.
    auto lock = own.hold();
    if (!run.absorbed.empty())
        dynamic_cast<absorber&>(own).absorbed = maps_of(run.absorbed);
    return lock;
}

bool has_lost_its_readers(ring* output)
{
    const gr::thread::scoped_lock lock(*output->mutex());
    return output->done();
}

int room_as_in_stock(const std::vector<ring*>& outputs)
{
    int64_t room = INT_MAX;
    for (ring* each : outputs)
        room = std::min(
            {room, each->free_items(), stock_buffer_items(int64_t(each->get_sizeof_item())) / 2});
    return int(room);
}

} // namespace

block::sptr block::make(std::unique_ptr<gpudsp::op> op)
{
    return gnuradio::get_initial_sptr(new block(std::move(op)));
}

block::block(std::unique_ptr<gpudsp::op> op)
    : gr::block(op->shape().name, inputs_of(op->shape()), outputs_of(op->shape())),
      d_op(std::move(op)), d_state(std::make_unique<block_state>())
{
    declare_rate();
    set_tag_propagation_policy(TPP_CUSTOM);
    set_max_noutput_items(1 << 30);
    for (const std::string& port : d_op->traits().message_ports)
        message_port_register_out(pmt::mp(port));
    // A fixed rate is counted on the first output.
    if (const op_shape& shape = d_op->shape();
        !d_op->traits().counts_vary && !shape.outputs.empty())
        checks(name()).range("optional_outputs", shape.optional_outputs, 0,
                             int(shape.outputs.size()) - 1);
}

block::~block() = default;

std::string block::device() const { return d_op->device().name(); }

void block::reset()
{
    const auto lock = d_op->pause();
    d_op->reset();
}

void block::set_buffer_bytes(int64_t bytes)
{
    checks(name()).range("buffer_bytes", bytes, 0, int64_t(1) << 36);
    d_state->buffer_bytes = bytes;
}

bool block::check_topology(int ninputs, int noutputs)
{
    const auto lock = d_op->hold();
    d_op->connect(ninputs, noutputs);
    const op_shape& shape = d_op->shape();
    const int64_t bytes =
        input_buffer_bytes(d_op->device(), std::max(ninputs, 1), d_state->buffer_bytes);
    if (ninputs > 0) {
        // GNU Radio sizes a stock block's buffer by its readers' rates; start() restores ours.
        int64_t item = 1;
        for (const port& each : shape.inputs)
            item = std::max(item, each.item_bytes());
        set_relative_rate(
            1, std::min(std::max(bytes / item / 2, shape.step + shape.padding), max_frame_items));
    }
    set_max_noutput_items(std::max(max_noutput_items(), int(shape.frame_out)));
    // GNU Radio is about to overwrite these.
    d_state->requests.clear();
    for (int i = 0; i < noutputs; i++) {
        // With any number of outputs, GNU Radio keeps a setting for all of them on the first.
        const int port = shape.more_outputs ? 0 : i;
        d_state->requests.push_back({min_output_buffer(port), max_output_buffer(port)});
    }
    return true;
}

void block::declare_rate()
{
    const op_shape& shape = d_op->shape();
    if (shape.outputs.empty())
        set_relative_rate(1, 1);
    else if (shape.irregular_rate > 0)
        set_relative_rate(shape.irregular_rate);
    else
        set_relative_rate(shape.frame_out, shape.frame_in);
}

bool block::start()
{
    block_state& run = *d_state;
    run.failed = run.is_resting = false;
    run.last_item = INT64_MAX;
    const size_t limited_ports = d_op->shape().more_outputs ? 1 : run.requests.size();
    for (size_t port = 0; port < limited_ports; port++)
        set_max_output_buffer(int(port), run.requests[port].max_items);
    set_running_block(this);
    guarded(*this, [&] {
        run.plan = run_plan::join(*this);
        prepare();
    });
    return true;
}

/// Does all that would otherwise stall the first samples.
void block::prepare()
{
    block_state& run = *d_state;
    const auto lock = hold_for_work(*d_op, run);
    declare_rate();
    int64_t largest_input = INT_MAX;
    for (input& each : run.inputs) {
        each.allocate();
        largest_input = std::min(largest_input, each.largest_call());
    }
    run.largest_output = INT_MAX;
    for (ring* output : run.outputs) {
        output->allocate();
        // The scheduler offers half a buffer. Quarters let one be computed and one be downloaded
        // while a third is read.
        const int64_t part = output->bufsize() / (output->is_mirrored() ? 4 : 2);
        run.largest_output = std::min(run.largest_output, std::max(part, d_op->shape().frame_out));
        if (output->is_mirrored() && !run.downloads)
            run.downloads = d_op->device().make_queue();
    }
    d_op->restart();
    if (auto* twin = dynamic_cast<stock_follower*>(d_op.get()); twin && run.follows_stock())
        twin->start_as_stock(run.plan->start());
    run.step = d_op->shape().step;
    run.smallest_output = d_op->shape().frame_out;
    if (run.has_known_state()) {
        d_op->warm_up(run.inputs.size(), run.outputs.size(), largest_input, run.largest_output);
        d_op->restart();
    }
}

/// A setter may change the op's frame while it runs.
void block::follow_frame()
{
    block_state& run = *d_state;
    const op_shape& shape = d_op->shape();
    run.step = shape.step;
    run.smallest_output = shape.frame_out;
    const bool fits =
        std::all_of(run.inputs.begin(), run.inputs.end(),
                    [&](const input& each) { return shape.step <= each.longest_step(); }) &&
        std::all_of(run.outputs.begin(), run.outputs.end(), [&](const ring* each) {
            return shape.frame_out <= std::min(each->longest_step(), run.largest_output);
        });
    if (!fits)
        throw std::runtime_error(
            text("its frame of ", shape.step, " items in and ", shape.frame_out,
                 " out no longer fits its buffers; stop and start the flowgraph"));
}

bool block::stop()
{
    block_state& run = *d_state;
    for (queue* each : {&d_op->queue(), run.downloads.get()})
        if (each)
            guarded(*this, [&] { each->finish(); });
    guarded(*this, [&] {
        const auto lock = d_op->hold();
        unfuse(*d_op);
        d_op->conclude();
    });
    for (input& each : run.inputs)
        each.stop();
    run.inputs.clear();
    run.outputs.clear();
    run.input_couriers.clear();
    run.output_couriers.clear();
    run.absorbed.clear();
    run.in_flight = {};
    run.plan.reset();
    return true;
}

void block::forecast(int /*noutput_items*/, gr_vector_int& ninput_items_required)
{
    block_state& run = *d_state;
    std::fill(ninput_items_required.begin(), ninput_items_required.end(), int(run.step));
    if (d_op->traits().counts_vary && !run.failed && !d_op->finished())
        guarded(*this, [&] { ninput_items_required = items_required(*this); });
    if (run.failed || d_op->finished())
        std::fill(ninput_items_required.begin(), ninput_items_required.end(), 0);
}

int block::general_work(int noutput_items, gr_vector_int& ninput_items,
                        gr_vector_const_void_star& input_items, gr_vector_void_star& /*outputs*/)
{
    block_state& run = *d_state;
    if (!run.failed && run.inputs.size() == 1)
        ninput_items[0] = run.inputs[0].gather(ninput_items[0]);
    while (!run.failed) {
        const auto began = std::chrono::steady_clock::now();
        bool has_moved = false;
        int result = 0;
        guarded(*this, [&] {
            const std::optional<int> moved = advance(noutput_items, ninput_items, input_items);
            has_moved = moved.has_value();
            result = moved.value_or(0);
        });
        // A block that ended before a lock() would end the flowgraph.
        const bool ends = d_op->finished() && !run.is_cut_short();
        // A sink whose input has ended is not called again.
        if (run.failed || (ends && (!has_moved || run.outputs.empty())))
            break;
        // Nor is one that has taken all that there is.
        run.is_resting = d_op->finished() && (!has_moved || run.outputs.empty());
        if (has_moved) {
            run.idle_pause = {};
            return result;
        }
        pause_while_idle(began);
        if (!input_items.empty()) {
            run.plan->status().foreign_calls++;
            return 0;
        }
        if (std::any_of(run.outputs.begin(), run.outputs.end(), has_lost_its_readers))
            break;
        // The scheduler would put a source that gave nothing to sleep for a quarter of a second.
        // But only the scheduler hands out messages, and offers less room during a drain.
        if (!empty_handled_p() || finished() || run.plan->status().is_draining) {
            wake_block(*detail());
            return 0;
        }
        // A user's may be waiting for as much room as it would get in a stock buffer.
        if (run.may_decline())
            noutput_items = std::max(noutput_items, room_as_in_stock(run.outputs));
    }
    return WORK_DONE;
}

void block::pause_while_idle(std::chrono::steady_clock::time_point since)
{
    auto& pause = d_state->idle_pause;
    pause = std::clamp(2 * pause, shortest_pause, longest_pause);
    const auto spent = std::chrono::steady_clock::now() - since; // the op may have waited itself
    wait_for_input(
        *detail(),
        std::max(std::chrono::duration_cast<std::chrono::microseconds>(pause - spent), 0us));
}

int64_t block::room_within(int offered) const
{
    const block_state& run = *d_state;
    int64_t room = run.outputs.empty() ? INT_MAX : std::min<int64_t>(offered, run.largest_output);
    for (const ring* output : run.outputs)
        room = std::min(room, output->contiguous_room());
    // Aligning costs a long call at most a sixteenth of its room.
    const bool is_long = room >= 16 * std::max(call_alignment, d_op->shape().frame_out);
    if (is_long && !run.outputs.empty() &&
        !(run.may_decline() && (run.inputs.empty() || d_op->traits().counts_vary)))
        room -= int64_t((detail()->nitems_written(0) + room) % call_alignment);
    return room;
}

/// What general_work() returns, or nothing if no item was taken or given.
std::optional<int> block::advance(int room, const gr_vector_int& available,
                                  const gr_vector_const_void_star& host)
{
    block_state& run = *d_state;
    // With two calls in flight the device is never idle, and input gathers into large batches.
    if (run.in_flight[0]) {
        const idle_clock::busy waiting(*run.clock);
        // A user's op may need all of that time to enqueue the next.
        run.may_set_the_pace() ? run.in_flight[0]->wait() : sleep_until_passed(*run.in_flight[0]);
    }
    auto lock = hold_for_work(*d_op, run);
    if (d_op->finished() || has_unread_messages(*this, max_unread_messages))
        return {};
    if (!d_op->traits().counts_vary &&
        (run.step != d_op->shape().step || run.smallest_output != d_op->shape().frame_out))
        follow_frame();
    std::optional<op_offer> offer = offer_from(*this, available, room_within(room));
    if (!offer || !d_op->accept(*offer))
        return {};

    run.clock->count_call();
    std::optional<idle_clock::busy> working;
    if (!run.may_set_the_pace())
        working.emplace(*run.clock);
    const op_counts done = serve(*offer, host);
    lock.unlock();
    const std::optional<int> result = pass_on(done);

    const auto is_emptied = [](const input& each) { return each.ends_after(0); };
    if (offer->is_last && leaves_an_item(*d_op, run.outputs.size()) && !d_op->finished() &&
        std::any_of(run.inputs.begin(), run.inputs.end(), is_emptied)) { // it is not called again
        lock = d_op->hold();
        offer->available.assign(run.inputs.size(), 0);
        serve(*offer, host);
    }
    return result;
}

/// Finds the memory for an accepted offer, and publishes all that the op makes of it.
op_counts block::serve(op_offer& offer, const gr_vector_const_void_star& host)
{
    block_state& run = *d_state;
    queue& compute = d_op->queue();
    offer.inputs.resize(run.inputs.size());
    offer.outputs.resize(run.outputs.size());
    for (size_t port = 0; port < run.inputs.size(); port++)
        offer.inputs[port] = run.inputs[port].begin(offer.available[port], host[port]);
    for (size_t port = 0; port < run.outputs.size(); port++)
        offer.outputs[port] = run.outputs[port]->begin_write(compute, offer.room);
    if (d_op->traits().reads_tags)
        offer.tags = tags_in(offer);

    op_counts done = d_op->serve(offer);
    for (size_t port = 0; port < run.outputs.size(); port++)
        run.outputs[port]->end_write(compute, done.produced[port]);
    const event_ptr passed = compute.record();
    run.in_flight = {run.in_flight[1], passed};
    for (size_t port = 0; port < run.outputs.size(); port++)
        if (done.produced[port] > 0)
            run.outputs[port]->publish(done.produced[port], passed, run.downloads.get());
    for (size_t port = 0; port < run.inputs.size(); port++)
        run.inputs[port].end(done.taken[port], passed);
    if (!run.outputs.empty() && done.produced[0] > 0)
        add_tags(nitems_written(0), done.produced[0]);
    pass_tags(done);
    send_messages(*this);
    return done;
}

/// Tells the scheduler the counts.
std::optional<int> block::pass_on(const op_counts& done)
{
    for (size_t port = 0; port < d_state->inputs.size(); port++) {
        d_state->inputs[port].wait_for_upload();
        consume(int(port), int(done.taken[port]));
    }
    const auto all_are = [](const std::vector<int64_t>& counts, int64_t count) {
        return std::count(counts.begin(), counts.end(), count) == int64_t(counts.size());
    };
    if (all_are(done.taken, 0) && all_are(done.produced, 0))
        return {};
    // The performance counters see only a count that is returned.
    if (const int64_t first = done.produced.empty() ? 0 : done.produced[0];
        all_are(done.produced, first))
        return int(first);
    for (size_t port = 0; port < done.produced.size(); port++)
        produce(int(port), int(done.produced[port]));
    return int(WORK_CALLED_PRODUCE);
}

} // namespace gr::gpudsp
