#include <gnuradio/gpudsp/op.h>

#include "core/checks.h"
#include "device/backends.h"
#include "device/profiler_range.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gr::gpudsp {

sample_type sample_type::named(const std::string& name)
{
    checks("gpudsp").sample_name("a sample type", name);
    return {name[0] == 'c', name[1], std::stoi(name.substr(2))};
}

std::string sample_type::name() const
{
    return std::string{complex ? 'c' : 'r', kind} + std::to_string(bits);
}

port::port(const std::string& type, std::vector<int64_t> dims)
    : type(sample_type::named(type)), dims(std::move(dims))
{
}

int64_t port::item_bytes() const { return saturating_product(dims, type.bytes()); }

namespace {

op_shape checked(op_shape shape)
{
    const checks check(shape.name);
    for (const auto* side : {&shape.inputs, &shape.outputs})
        for (const port& each : *side)
            check.range(text("the bytes in an item of ", listed(each.dims), " ", each.type.name()),
                        each.item_bytes(), 1, max_item_bytes);
    if (shape.step == 0)
        shape.step = shape.frame_in;
    check.range("the items in a frame", std::min({shape.frame_in, shape.frame_out, shape.step}), 1,
                max_frame_items);
    check.range("the items in a frame", std::max(shape.frame_out, shape.step), 1, max_frame_items);
    check.range("lead_in", shape.lead_in, 0, max_window);
    check.range("delay", shape.delay, 0, max_window);
    check.range("optional_outputs", shape.optional_outputs, 0, int(shape.outputs.size()));
    check.that(!shape.passes_through || (shape.inputs.size() == 1 && shape.outputs.size() == 1 &&
                                         shape.inputs[0].item_bytes() * shape.frame_in ==
                                             shape.outputs[0].item_bytes() * shape.frame_out),
               "passes_through", "true", "false, unless one input gives one output as many bytes");
    return shape;
}

} // namespace

op::op(op_shape shape, const std::string& device, op_traits traits)
    : d_shape(checked(std::move(shape))), d_traits(std::move(traits)),
      d_device(gpudsp::device::open(device)), d_queue(d_device.make_queue())
{
}

op::~op() = default;

std::unique_lock<std::mutex> op::hold()
{
    // A mutex is not fair: without the turnstile, a busy block could starve a setter.
    const std::lock_guard next_in_line(d_turnstile);
    std::unique_lock lock(d_mutex);
    d_device.activate();
    return lock;
}

std::unique_lock<std::mutex> op::pause()
{
    auto lock = hold();
    d_queue->finish();
    return lock;
}

void op::reshape(const op_shape& changed)
{
    // Field by field, because other threads read the name and the ports.
    const op_shape next = checked(changed);
    d_shape.frame_in = next.frame_in;
    d_shape.frame_out = next.frame_out;
    d_shape.step = next.step;
    d_shape.lead_in = next.lead_in;
    d_shape.delay = next.delay;
    d_shape.padding = next.padding;
    d_shape.irregular_rate = next.irregular_rate;
    d_frames.taken = d_frames.carried_over = d_frames.discarded_outputs = 0;
}

void op::set_frame(int64_t frame_in, int64_t frame_out)
{
    op_shape changed = d_shape;
    changed.frame_in = changed.step = frame_in;
    changed.frame_out = frame_out;
    reshape(changed);
}

op_counts op::serve(const op_offer& offer)
{
    const profiler_range range(d_shape.name.c_str());
    d_tags.clear();
    op_counts done = work(offer);
    if (d_traits.counts_vary) {
        for (const auto side : {&op_counts::taken, &op_counts::produced}) {
            std::vector<int64_t>& sums = d_since_restart.*side;
            sums.resize((done.*side).size());
            std::transform(sums.begin(), sums.end(), (done.*side).begin(), sums.begin(),
                           std::plus<>());
        }
        d_last_call = done;
    }
    return done;
}

std::vector<op_message> op::take_messages() { return std::exchange(d_messages, {}); }

std::optional<int64_t> op::place_tag(int from, int to, int64_t item) const
{
    if (!d_traits.counts_vary)
        return place_by_frames(item);
    const int64_t taken = d_last_call.taken[from], produced = d_last_call.produced[to];
    if (!d_traits.keeps_tags_at_rate)
        return int64_t(__int128_t(item) * produced / taken);
    const double rate = d_shape.irregular_rate > 0
                            ? d_shape.irregular_rate
                            : double(d_shape.frame_out) / double(d_shape.frame_in);
    return std::llround(double(d_since_restart.taken[from] - taken + item) * rate) -
           (d_since_restart.produced[to] - produced);
}

void op::restart()
{
    on_restart();
    const int64_t carried_over = items_carried_over();
    d_frames = {carried_over, carried_over};
    d_since_restart = {};
}

void op::warm_up(size_t inputs, size_t outputs, int64_t items, int64_t room)
{
    const std::unique_ptr<gpudsp::queue, void (*)(gpudsp::queue*)> ends_dry_run(
        d_queue.get(), [](gpudsp::queue* on) { on->set_dry_run(false); });
    d_queue->set_dry_run(true);
    // Nothing is read or written, but null would mean a port that is not connected.
    alignas(256) static char nowhere[256];
    const int64_t to_discard = std::exchange(d_to_discard, 0);
    prepare({std::vector(std::max<size_t>(inputs, 1), items), room, false,
             std::vector<const void*>(inputs, nowhere), std::vector<void*>(outputs, nowhere)});
    d_to_discard = to_discard;
}

void op::reset()
{
    d_to_discard = 0;
    restart();
    on_reset();
}

} // namespace gr::gpudsp
