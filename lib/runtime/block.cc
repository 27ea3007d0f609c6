#include <gnuradio/gpudsp/block.h>

#include "ops/checks.h"
#include "ops/fftw_plan.h"
#include "runtime/buffer_size.h"
#include "runtime/failures.h"
#include "runtime/input.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_double_mapped.h>
#include <gnuradio/fft/fft.h>

#include <boost/thread/thread.hpp>

namespace gr::gpudsp {
namespace {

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

} // namespace

struct block::state {
    std::atomic<int64_t> buffer_bytes{0};
    std::vector<ring_limits> limits;
    std::unique_ptr<queue> uploads, downloads;
    std::vector<input> inputs;
    std::vector<ring*> outputs;
    std::array<event_ptr, 2> in_flight;
    int64_t most_per_call = 0;
    bool failed = false;
};

block::sptr block::make(std::unique_ptr<gpudsp::op> op)
{
    return gnuradio::get_initial_sptr(new block(std::move(op)));
}

block::block(std::unique_ptr<gpudsp::op> op)
    : gr::block(op->shape().name, inputs_of(op->shape()), outputs_of(op->shape())),
      d_op(std::move(op)), d_state(std::make_unique<state>())
{
    d_state->uploads = d_op->device().make_queue();
    d_state->downloads = d_op->device().make_queue();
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
        if (!std::exchange(d_state->failed, true))
            record_failure(alias());
    }
}

bool block::check_topology(int ninputs, int noutputs)
{
    const op_shape& shape = d_op->shape();
    const int64_t bytes = input_buffer_bytes(*d_op, std::max(ninputs, 1), d_state->buffer_bytes);
    if (ninputs > 0) {
        // GNU Radio sizes a stock block's buffer by its readers' rates; start() restores ours.
        int64_t item = 1;
        for (const port& each : shape.inputs)
            item = std::max(item, each.item_bytes());
        set_relative_rate(1, std::clamp(bytes / item / 2, shape.step, max_frame_items));
    }
    set_max_noutput_items(std::max(max_noutput_items(), int(shape.frame_out)));
    // GNU Radio is about to overwrite these.
    d_state->limits.clear();
    for (int i = 0; i < noutputs; i++)
        d_state->limits.push_back({min_output_buffer(i), max_output_buffer(i)});
    return true;
}

bool block::start()
{
    state& run = *d_state;
    const op_shape& shape = d_op->shape();
    const int noutputs = detail()->noutputs();
    run.failed = false;
    set_relative_rate(noutputs ? shape.frame_out : 1, noutputs ? shape.frame_in : 1);
    set_min_noutput_items(0);
    ring::this_thread_reads_on(d_op->device());
    guarded([&] {
        const auto lock = d_op->hold();
        int64_t smallest = INT_MAX;
        bool mirrored = false;
        for (int i = 0; i < noutputs; i++) {
            ring& output = dynamic_cast<ring&>(*detail()->output(i));
            set_max_output_buffer(i, run.limits.at(i).most);
            output.plan(noutputs, run.buffer_bytes, run.limits[i]);
            run.outputs.push_back(&output);
            smallest = std::min<int64_t>(smallest, output.bufsize());
        }
        for (int i = 0; i < detail()->ninputs(); i++)
            run.inputs.emplace_back(*d_op, detail()->input(i));
        for (ring* output : run.outputs) {
            if (!shape.passes_through) // else the first call decides, when the input has memory
                output->allocate();
            mirrored = mirrored || output->is_mirrored();
        }
        // Quarters let one be computed and one be downloaded while a third is read.
        run.most_per_call = mirrored ? std::max(smallest / 4, shape.frame_out) : INT_MAX;
        if (noutputs > 0) // or a slow reader would cut the stream into crumbs
            set_min_noutput_items(int(std::max(smallest / 8, shape.frame_out)));
        d_op->restart();
    });
    return true;
}

bool block::stop()
{
    state& run = *d_state;
    for (queue* each : {run.uploads.get(), &d_op->queue(), run.downloads.get()})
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
    int produced = WORK_DONE;
    while (!d_state->failed) {
        guarded([&] { produced = advance(noutput_items, ninput_items, input_items); });
        // The scheduler would put a source that gave nothing to sleep for a quarter of a second.
        if (produced != 0 || !input_items.empty())
            break;
        boost::this_thread::interruption_point();
    }
    return d_state->failed ? WORK_DONE : produced;
}

int block::advance(int room, const gr_vector_int& available, const gr_vector_const_void_star& host)
{
    state& run = *d_state;
    // With two calls in flight the device is never idle, and input gathers into large batches.
    if (run.in_flight[0])
        run.in_flight[0]->wait();
    auto lock = d_op->hold();
    if (d_op->finished())
        return WORK_DONE;

    const int64_t space =
        run.outputs.empty() ? INT_MAX : std::min<int64_t>(room, run.most_per_call);
    int64_t items = run.inputs.empty()    ? space
                    : run.outputs.empty() ? max_noutput_items()
                                          : INT_MAX;
    items = std::max(items, d_op->shape().step);
    for (size_t i = 0; i < run.inputs.size(); i++)
        items = std::min({items, int64_t(available[i]), run.inputs[i].limit()});
    items = d_op->items_for(items, space);
    if (items == 0)
        return 0;

    queue& compute = d_op->queue();
    std::vector<const void*> inputs(run.inputs.size());
    std::vector<void*> outputs(run.outputs.size());
    for (size_t i = 0; i < inputs.size(); i++)
        inputs[i] = run.inputs[i].begin(items, host[i], *run.uploads);
    event_ptr uploaded;
    if (std::any_of(run.inputs.begin(), run.inputs.end(), std::mem_fn(&input::uploads))) {
        uploaded = run.uploads->record();
        compute.wait_for(*uploaded);
    }
    for (size_t i = 0; i < outputs.size(); i++) {
        ring& output = *run.outputs[i];
        if (!output.is_open() &&
            !(run.inputs[0].local_ring() && output.try_alias(*run.inputs[0].local_ring())))
            output.allocate();
        outputs[i] = output.begin_write(compute, d_op->outputs_for(items));
    }

    const op_progress progress = d_op->run(inputs, outputs, items);
    const event_ptr done = compute.record();
    run.in_flight = {run.in_flight[1], done};
    if (progress.produced > 0 && !outputs.empty()) {
        for (ring* output : run.outputs)
            output->end_write(progress.produced, done, *run.downloads);
        add_tags(nitems_written(0), progress.produced);
    }
    for (input& each : run.inputs)
        each.end(progress.taken, done);
    lock.unlock();

    pass_tags(progress);
    if (uploaded) // once consumed, the host's buffer may be overwritten
        uploaded->wait();
    consume_each(int(progress.taken));
    return int(progress.produced);
}

void block::pass_tags(const op_progress& progress)
{
    if (tag_propagation_policy() != TPP_CUSTOM || d_state->outputs.empty())
        return;
    const op_shape& shape = d_op->shape();
    const int64_t rounding = shape.nearest_tags ? shape.frame_in / 2 : 0;
    std::vector<tag_t> tags;
    for (unsigned from = 0; from < d_state->inputs.size(); from++) {
        get_tags_in_range(tags, from, nitems_read(from), nitems_read(from) + progress.taken);
        for (tag_t& tag : tags) {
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
