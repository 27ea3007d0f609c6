#include "runtime/block_state.h"
#include "runtime/reports.h"

#include <cmath>

namespace gr::gpudsp {
namespace {

/// A derived class may name its base's protected members.
struct tag_calls : gr::block {
    static constexpr void (gr::block::*get)(std::vector<tag_t>&, unsigned, uint64_t,
                                            uint64_t) = &tag_calls::get_tags_in_range;
    static constexpr void (gr::block::*add)(unsigned, const tag_t&) = &tag_calls::add_item_tag;
};

pmt::pmt_t value_of(const op_tag& tag)
{
    if (const auto* whole = std::get_if<int64_t>(&tag.value))
        return pmt::from_long(*whole);
    if (const auto* real = std::get_if<double>(&tag.value))
        return pmt::from_double(*real);
    if (const auto* time = std::get_if<op_time>(&tag.value))
        return pmt::make_tuple(pmt::from_uint64(time->first), pmt::from_double(time->second));
    if (const auto* fields = std::get_if<op_fields>(&tag.value))
        return dictionary_of(*fields);
    return pmt::PMT_NIL;
}

/// Where a tag lands among the outputs since the op's last restart; below 0 if it is dropped.
int64_t output_for(const op_shape& shape, int64_t input)
{
    if (shape.skips_lead_in)
        return input - shape.lead_in;
    if (shape.irregular_rate > 0)
        return std::llround(double(input) * shape.irregular_rate);
    const int64_t rounding = shape.nearest_tags ? shape.frame_in / 2 : 0;
    return int64_t((__int128_t(input) * shape.frame_out + rounding) / shape.frame_in) + shape.delay;
}

void remember(stream_labels& labels, const tag_t& tag)
{
    static const pmt::pmt_t rate_key = pmt::mp("rx_rate"), frequency_key = pmt::mp("rx_freq");
    if (tag.key == rate_key)
        labels.rate = tag;
    else if (tag.key == frequency_key)
        labels.frequency = tag;
}

} // namespace

void pass_tags_at_rate(block& owner, const std::vector<int64_t>& taken)
{
    block_state& run = state_of(owner);
    if (owner.tag_propagation_policy() != block::TPP_CUSTOM || run.outputs.empty())
        return;
    std::vector<tag_t> tags;
    for (size_t from = 0; from < run.inputs.size(); from++) {
        const uint64_t first = owner.nitems_read(from);
        (owner.*tag_calls::get)(tags, from, first, first + taken[from]);
        for (tag_t& tag : tags) {
            remember(run.labels, tag);
            const auto moved = uint64_t(
                std::llround(double(tag.offset - run.first_read[from]) * owner.relative_rate()));
            for (size_t to = 0; to < run.outputs.size(); to++) {
                tag.offset = run.first_written[to] + moved;
                if (owner.op().passes_tags(int(from), int(to)))
                    (owner.*tag_calls::add)(to, tag);
            }
        }
    }
}

void block::pass_tags(const op_progress& progress)
{
    const auto outputs = int(d_state->outputs.size());
    for (const op_tag& made : d_op->tags())
        for (int to = 0; to < outputs; to++)
            if (made.port < 0 || made.port == to)
                add_item_tag(to, nitems_written(0) + made.offset, pmt::mp(made.key), value_of(made),
                             made.names_its_block ? alias_pmt() : pmt::PMT_F);
    if (tag_propagation_policy() != TPP_CUSTOM || outputs == 0)
        return;
    std::vector<tag_t> tags;
    for (int from = 0; from < int(d_state->inputs.size()); from++) {
        get_tags_in_range(tags, from, nitems_read(from), nitems_read(from) + progress.taken);
        for (tag_t& tag : tags) {
            // Frames count from the op's last restart, which the ports know nothing of.
            const int64_t output = output_for(
                d_op->shape(), progress.taken_before + int64_t(tag.offset - nitems_read(from)));
            if (output < 0)
                continue;
            remember(d_state->labels, tag);
            tag.offset =
                nitems_written(0) + std::max<int64_t>(output - progress.produced_before, 0);
            for (int to = 0; to < outputs; to++)
                if (d_op->passes_tags(from, to))
                    add_item_tag(to, tag);
        }
    }
}

} // namespace gr::gpudsp
