#include <gnuradio/gpudsp/block.h>

#include "ops/checks.h"
#include "ops/fftw_plan.h"
#include "runtime/block_state.h"
#include "runtime/buffer_size.h"
#include "runtime/failures.h"
#include "runtime/gnuradio_internals.h"
#include "runtime/run_plan.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_double_mapped.h>
#include <gnuradio/fft/fft.h>

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;

// A block that has nothing to do is asked again after a pause that doubles from one to the other.
constexpr std::chrono::microseconds shortest_pause = 50us, longest_pause = 10ms;

// Stock blocks plan with the same FFTW, whose planner is not thread safe.
const bool planner_is_shared = (share_fftw_planner(gr::fft::planner::mutex()), true);

io_signature::sptr signature(const std::vector<port>& ports, int fewest, int most,
                             const buffer_type_base& buffers)
{
    if (ports.empty())
        return io_signature::make(0, 0, 0);
    std::vector<int> sizes(ports.size());
    std::transform(ports.begin(), ports.end(), sizes.begin(),
                   [](const port& each) { return int(each.item_bytes()); });
    return io_signature::makev(fewest, most, sizes, gr_vector_buffer_type(ports.size(), buffers));
}

// Our buffer type on an input would make GNU Radio refuse, or hang on, fan-outs.
io_signature::sptr inputs_of(const op_shape& shape)
{
    const int count = int(shape.inputs.size());
    return signature(shape.inputs, count, shape.more_inputs ? io_signature::IO_INFINITE : count,
                     buffer_double_mapped::type);
}

io_signature::sptr outputs_of(const op_shape& shape)
{
    const int count = int(shape.outputs.size());
    return signature(shape.outputs, count - shape.optional_outputs, count, ring::type());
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
    set_relative_rate(d_op->shape().frame_out, d_op->shape().frame_in);
    set_tag_propagation_policy(TPP_CUSTOM);
    set_max_noutput_items(1 << 30);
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

template <class Action>
void block::guarded(Action action)
{
    // An exception from start() or work() would hang the flowgraph, and one from stop() abort it.
    try {
        action();
    } catch (const std::exception&) {
        if (d_state->plan)
            d_state->plan->status().failed = true;
        if (!std::exchange(d_state->failed, true))
            record_failure(*this);
    }
}

bool block::check_topology(int ninputs, int noutputs)
{
    const op_shape& shape = d_op->shape();
    const int64_t bytes =
        input_buffer_bytes(d_op->device(), std::max(ninputs, 1), d_state->buffer_bytes);
    if (ninputs > 0) {
        // GNU Radio sizes a stock block's buffer by its readers' rates; start() restores ours.
        int64_t item = 1;
        for (const port& each : shape.inputs)
            item = std::max(item, each.item_bytes());
        set_relative_rate(1, std::clamp(bytes / item / 2, shape.step, max_frame_items));
    }
    set_max_noutput_items(std::max(max_noutput_items(), int(shape.frame_out)));
    // GNU Radio is about to overwrite these.
    d_state->requests.clear();
    for (int i = 0; i < noutputs; i++)
        d_state->requests.push_back({min_output_buffer(i), max_output_buffer(i)});
    return true;
}

bool block::start()
{
    block_state& run = *d_state;
    const op_shape& shape = d_op->shape();
    const bool is_sink = shape.outputs.empty();
    run.failed = false;
    set_relative_rate(is_sink ? 1 : shape.frame_out, is_sink ? 1 : shape.frame_in);
    for (size_t port = 0; port < run.requests.size(); port++)
        set_max_output_buffer(int(port), run.requests[port].max_items);
    set_running_block(this);
    guarded([&] {
        run.plan = run_plan::join(*this);
        prepare();
    });
    return true;
}

/// Does all that would otherwise stall the first samples.
void block::prepare()
{
    block_state& run = *d_state;
    const auto lock = d_op->hold();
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
    if (run.is_built_in) {
        d_op->warm_up(run.inputs.size(), run.outputs.size(), largest_input, run.largest_output);
        d_op->restart();
    }
}

bool block::stop()
{
    block_state& run = *d_state;
    for (queue* each : {&d_op->queue(), run.downloads.get()})
        if (each)
            guarded([&] { each->finish(); });
    guarded([&] {
        const auto lock = d_op->hold();
        d_op->conclude();
    });
    for (input& each : run.inputs)
        each.stop();
    run.inputs.clear();
    run.outputs.clear();
    run.in_flight = {};
    run.plan.reset();
    return true;
}

void block::forecast(int /*noutput_items*/, gr_vector_int& ninput_items_required)
{
    const bool ending = d_state->failed || d_op->finished();
    std::fill(ninput_items_required.begin(), ninput_items_required.end(),
              ending ? 0 : int(d_op->shape().step));
}

int block::general_work(int noutput_items, gr_vector_int& ninput_items,
                        gr_vector_const_void_star& input_items, gr_vector_void_star& /*outputs*/)
{
    block_state& run = *d_state;
    if (!run.failed && run.inputs.size() == 1)
        ninput_items[0] = run.inputs[0].gather(ninput_items[0]);
    while (!run.failed) {
        const auto began = std::chrono::steady_clock::now();
        std::optional<op_progress> progress;
        guarded([&] { progress = advance(noutput_items, ninput_items, input_items); });
        if (run.failed || !progress)
            break;
        if (progress->taken > 0) {
            run.idle_pause = {};
            return int(progress->produced);
        }
        if (d_op->finished())
            break;
        pause_while_idle(began);
        if (!input_items.empty()) {
            run.plan->status().foreign_calls++;
            return 0;
        }
        // The scheduler would put a source that gave nothing to sleep for a quarter of a second.
        // A user's may be waiting for as much room as it would get in a stock buffer.
        if (!run.is_built_in)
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

std::optional<op_progress> block::advance(int room, const gr_vector_int& available,
                                          const gr_vector_const_void_star& host)
{
    block_state& run = *d_state;
    // With two calls in flight the device is never idle, and input gathers into large batches.
    if (run.in_flight[0]) {
        const idle_clock::busy waiting(*run.clock);
        run.in_flight[0]->wait();
    }
    auto lock = d_op->hold();
    if (d_op->finished())
        return {};

    int64_t space = run.outputs.empty() ? INT_MAX : std::min<int64_t>(room, run.largest_output);
    for (const ring* output : run.outputs)
        space = std::min(space, output->contiguous_room());
    if ((run.is_built_in || !run.inputs.empty()) && !run.outputs.empty() &&
        space >= 16 * std::max(call_alignment, d_op->shape().frame_out))
        space -= int64_t((nitems_written(0) + space) % call_alignment);
    int64_t items = run.inputs.empty()    ? space
                    : run.outputs.empty() ? max_noutput_items()
                                          : INT_MAX;
    items = std::max(items, d_op->shape().step);
    for (size_t i = 0; i < run.inputs.size(); i++)
        items = std::min({items, int64_t(available[i]), run.inputs[i].limit()});
    items = d_op->items_for(items, space);
    if (items == 0)
        return op_progress{};

    run.clock->count_call();
    std::optional<idle_clock::busy> working;
    if (run.is_built_in) // a user's op may be asleep, setting the pace
        working.emplace(*run.clock);
    const op_progress progress = run_op(items, host);
    lock.unlock();

    pass_tags(progress);
    for (input& each : run.inputs)
        each.wait_for_upload();
    consume_each(int(progress.taken));
    return progress;
}

op_progress block::run_op(int64_t items, const gr_vector_const_void_star& host)
{
    block_state& run = *d_state;
    queue& compute = d_op->queue();
    std::vector<const void*> inputs(run.inputs.size());
    std::vector<void*> outputs(run.outputs.size());
    for (size_t i = 0; i < inputs.size(); i++)
        inputs[i] = run.inputs[i].begin(items, host[i]);
    for (size_t i = 0; i < outputs.size(); i++)
        outputs[i] = run.outputs[i]->begin_write(compute, d_op->outputs_for(items));

    const op_progress progress = d_op->run(inputs, outputs, items);
    for (ring* output : run.outputs)
        output->end_write(compute, progress.produced);
    const event_ptr done = compute.record();
    run.in_flight = {run.in_flight[1], done};
    if (progress.produced > 0 && !outputs.empty()) {
        for (ring* output : run.outputs)
            output->publish(progress.produced, done, run.downloads.get());
        add_tags(nitems_written(0), progress.produced);
    }
    for (input& each : run.inputs)
        each.end(progress.taken, done);
    return progress;
}

void block::pass_tags(const op_progress& progress)
{
    static const pmt::pmt_t rate_key = pmt::mp("rx_rate"), frequency_key = pmt::mp("rx_freq");
    if (tag_propagation_policy() != TPP_CUSTOM || d_state->outputs.empty())
        return;
    const op_shape& shape = d_op->shape();
    const int64_t rounding = shape.nearest_tags ? shape.frame_in / 2 : 0;
    std::vector<tag_t> tags;
    for (unsigned from = 0; from < d_state->inputs.size(); from++) {
        get_tags_in_range(tags, from, nitems_read(from), nitems_read(from) + progress.taken);
        for (tag_t& tag : tags) {
            if (tag.key == rate_key)
                d_state->labels.rate = tag;
            else if (tag.key == frequency_key)
                d_state->labels.frequency = tag;
            // Frames count from the op's last restart, which the ports know nothing of.
            const uint64_t place = progress.taken_before + (tag.offset - nitems_read(from));
            const auto scaled =
                int64_t((__uint128_t(place) * shape.frame_out + rounding) / shape.frame_in);
            tag.offset = nitems_written(0) +
                         std::max<int64_t>(scaled + shape.delay - progress.produced_before, 0);
            for (unsigned to = 0; to < d_state->outputs.size(); to++)
                add_item_tag(to, tag);
        }
    }
}

} // namespace gr::gpudsp
