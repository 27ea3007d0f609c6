#include <gnuradio/gpudsp/op.h>

#include "core/checks.h"
#include "device/backends.h"
#include "device/profiler_range.h"

#include <algorithm>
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

op::op(op_shape shape, const std::string& device)
    : d_shape(checked(std::move(shape))), d_device(gpudsp::device::open(device)),
      d_queue(d_device.make_queue())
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

int64_t op::outputs_after(int64_t items) const
{
    const int64_t counted = std::max<int64_t>(0, items - d_shape.lead_in);
    const int64_t begun = d_shape.gradual ? counted % d_shape.frame_in : 0;
    return counted / d_shape.frame_in * d_shape.frame_out +
           (begun * d_shape.frame_out + d_shape.frame_in - 1) / d_shape.frame_in;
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
    d_taken = d_carried_over = d_discarded_outputs = 0;
}

void op::set_frame(int64_t frame_in, int64_t frame_out)
{
    op_shape changed = d_shape;
    changed.frame_in = changed.step = frame_in;
    changed.frame_out = frame_out;
    reshape(changed);
}

int64_t op::outputs_for(int64_t items) const
{
    return outputs_after(d_taken + items) - outputs_after(d_taken);
}

int64_t op::items_for(int64_t available, int64_t room)
{
    if (d_to_discard > 0)
        available = std::min(available, d_to_discard);
    if (d_shape.irregular_rate > 0) {
        int64_t fitting = outputs_for(available) <= room ? available : 0;
        for (int64_t too_many = available; too_many - fitting > 1;) {
            const int64_t middle = (fitting + too_many) / 2;
            (outputs_for(middle) <= room ? fitting : too_many) = middle;
        }
        available = fitting;
    } else if (outputs_for(available) > room) {
        const int64_t fitting = outputs_after(d_taken) + room, frame = d_shape.frame_in;
        const int64_t spare =
            d_shape.gradual ? fitting % d_shape.frame_out * frame / d_shape.frame_out : frame - 1;
        available = fitting / d_shape.frame_out * frame + spare + d_shape.lead_in - d_taken;
    }
    return ready(available - available % d_shape.step);
}

op_progress op::run(const std::vector<const void*>& inputs, const std::vector<void*>& outputs,
                    int64_t items)
{
    const profiler_range range(d_shape.name.c_str());
    d_tags.clear();
    op_progress progress{0, 0, d_taken - d_carried_over,
                         outputs_after(d_taken) - d_discarded_outputs};
    if (items == 0)
        return progress;
    process({inputs, outputs, d_taken, items, outputs_for(items)});
    progress.taken = completed(items);
    progress.produced = outputs_for(progress.taken);
    d_taken += progress.taken;
    if (d_to_discard > 0) {
        d_to_discard -= progress.taken;
        d_discarded_outputs += std::exchange(progress.produced, 0);
    }
    return progress;
}

void op::restart()
{
    on_restart();
    d_taken = d_carried_over = items_carried_over();
    d_discarded_outputs = 0;
}

void op::warm_up(size_t inputs, size_t outputs, int64_t items, int64_t room)
{
    const std::unique_ptr<gpudsp::queue, void (*)(gpudsp::queue*)> ends_dry_run(
        d_queue.get(), [](gpudsp::queue* on) { on->set_dry_run(false); });
    d_queue->set_dry_run(true);
    // Nothing is read or written, but null would mean a port that is not connected.
    alignas(256) static char nowhere[256];
    const std::vector<const void*> in(inputs, nowhere);
    const std::vector<void*> out(outputs, nowhere);
    const int64_t to_discard = std::exchange(d_to_discard, 0);
    // Ops choose kernels and plans by a call's size. The largest goes first, to allocate once.
    for (items = items_for(items, room); items > 0; items = items_for(items / 2, room))
        run(in, out, items);
    d_to_discard = to_discard;
}

void op::reset()
{
    d_to_discard = 0;
    restart();
    on_reset();
}

} // namespace gr::gpudsp
