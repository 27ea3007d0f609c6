// The contract as an op fulfils it by default: its counts follow from its shape, so that nothing
// waits for the device. A source counts its frames as if it had one input.

#include <gnuradio/gpudsp/op.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace gr::gpudsp {

int64_t op::outputs_after(int64_t items) const
{
    const int64_t counted = std::max<int64_t>(0, items - d_shape.lead_in);
    const int64_t begun = d_shape.gradual ? counted % d_shape.frame_in : 0;
    return counted / d_shape.frame_in * d_shape.frame_out +
           (begun * d_shape.frame_out + d_shape.frame_in - 1) / d_shape.frame_in;
}

int64_t op::outputs_for(int64_t items) const
{
    return outputs_after(d_frames.taken + items) - outputs_after(d_frames.taken);
}

int64_t op::items_for(int64_t available, int64_t room)
{
    if (d_to_discard > 0)
        available = std::min(available, d_to_discard);
    if (d_shape.irregular_rate == 0 && outputs_for(available) > room) {
        const int64_t fitting = outputs_after(d_frames.taken) + room, frame = d_shape.frame_in;
        const int64_t spare =
            d_shape.gradual ? fitting % d_shape.frame_out * frame / d_shape.frame_out : frame - 1;
        available = std::min(available, fitting / d_shape.frame_out * frame + spare +
                                            d_shape.lead_in - d_frames.taken);
    }
    if (outputs_for(available) > room) { // the op counts for itself
        int64_t fitting = 0;
        for (int64_t too_many = available; too_many - fitting > 1;) {
            const int64_t middle = (fitting + too_many) / 2;
            (outputs_for(middle) <= room ? fitting : too_many) = middle;
        }
        available = fitting;
    }
    return ready(available - available % d_shape.step);
}

bool op::accept(op_offer& offer)
{
    if (d_traits.counts_vary) {
        offer.room -= offer.room % d_shape.frame_out;
        return true;
    }
    if (offer.available.empty())
        offer.available = {std::max(offer.room, d_shape.step)};
    const int64_t items =
        items_for(*std::min_element(offer.available.begin(), offer.available.end()), offer.room);
    std::fill(offer.available.begin(), offer.available.end(), items);
    offer.room = outputs_for(items);
    return items > 0;
}

op_counts op::run(const std::vector<const void*>& inputs, const std::vector<void*>& outputs,
                  int64_t items)
{
    return serve({std::vector(std::max<size_t>(inputs.size(), 1), items), outputs_for(items), false,
                  inputs, outputs});
}

op_counts op::work(const op_offer& offer)
{
    d_frames.first_input = d_frames.taken - d_frames.carried_over;
    d_frames.first_output = outputs_after(d_frames.taken) - d_frames.discarded_outputs;
    int64_t items = offer.available[0], produced = 0;
    if (items > 0) {
        process({offer.inputs, offer.outputs, d_frames.taken, items, outputs_for(items)});
        items = completed(items);
        produced = outputs_for(items);
        d_frames.taken += items;
    }
    if (d_to_discard > 0) {
        d_to_discard -= items;
        d_frames.discarded_outputs += std::exchange(produced, 0);
    }
    return {std::vector(offer.available.size(), items),
            std::vector(offer.outputs.size(), produced)};
}

void op::process(const op_call& /*call*/)
{
    throw std::logic_error(d_shape.name + ": an op must override process()");
}

void op::prepare(const op_offer& largest)
{
    if (d_traits.counts_vary)
        return;
    // Ops choose kernels and plans by a call's size. The largest goes first, to allocate once.
    for (int64_t items = items_for(largest.available[0], largest.room); items > 0;
         items = items_for(items / 2, largest.room))
        run(largest.inputs, largest.outputs, items);
}

std::optional<int64_t> op::place_by_frames(int64_t item) const
{
    const int64_t input = d_frames.first_input + item;
    const int64_t rounding = d_shape.nearest_tags ? d_shape.frame_in / 2 : 0;
    int64_t output = input - d_shape.lead_in;
    if (!d_shape.skips_lead_in)
        output =
            d_shape.irregular_rate > 0
                ? std::llround(double(input) * d_shape.irregular_rate)
                : int64_t((__int128_t(input) * d_shape.frame_out + rounding) / d_shape.frame_in) +
                      d_shape.delay;
    if (output < 0)
        return {};
    return std::max<int64_t>(output - d_frames.first_output, 0);
}

} // namespace gr::gpudsp
