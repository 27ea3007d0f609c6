#include "runtime/adapter/block_state.h"
#include "runtime/adapter/reports.h"

#include <cmath>

namespace gr::gpudsp {
namespace {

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

void block::add_ops_tags()
{
    const std::vector<pmt::pmt_t>& sources = d_state->role.tag_sources;
    const auto source_for = [&](size_t to) {
        return to < sources.size() ? sources[to] : alias_pmt();
    };
    for (const op_tag& made : d_op->tags())
        for (int to = 0; to < int(d_state->outputs.size()); to++)
            if (made.port < 0 || made.port == to)
                add_item_tag(to, nitems_written(to) + made.offset, pmt::mp(made.key),
                             value_of(made), made.names_its_block ? source_for(to) : pmt::PMT_F);
}

/// Passes on the tags of the items just `taken` from an input. place(offset, output) gives a tag's
/// new offset, or one below 0 to drop it.
template <class Place>
void block::move_tags(int from, int64_t taken, const Place& place)
{
    if (tag_propagation_policy() != TPP_CUSTOM || d_state->outputs.empty())
        return;
    std::vector<tag_t> tags;
    get_tags_in_range(tags, from, nitems_read(from), nitems_read(from) + taken);
    for (tag_t& tag : tags) {
        const uint64_t offset = tag.offset;
        if (place(offset, 0) < 0)
            continue;
        remember(d_state->labels, tag);
        for (int to = 0; to < int(d_state->outputs.size()); to++)
            if (d_op->passes_tags(from, to)) {
                tag.offset = place(offset, to);
                add_item_tag(to, tag);
            }
    }
}

void block::pass_tags(const op_progress& progress)
{
    add_ops_tags();
    for (int from = 0; from < int(d_state->inputs.size()); from++)
        move_tags(from, progress.taken, [&](uint64_t offset, int /*to*/) {
            if (const auto& rule = d_state->role.tags)
                return int64_t(std::llround(double(offset) * rule->rate)) - rule->shift;
            // Frames count from the op's last restart, which the ports know nothing of.
            const int64_t output = output_for(
                d_op->shape(), progress.taken_before + int64_t(offset - nitems_read(from)));
            const int64_t later = std::max<int64_t>(output - progress.produced_before, 0);
            return output < 0 ? output : int64_t(nitems_written(0)) + later;
        });
}

/// For an op that reports: tags move by the block's declared rate.
void block::pass_tags_at_rate(const std::vector<int64_t>& taken)
{
    const block_state& run = *d_state;
    add_ops_tags();
    for (int from = 0; from < int(run.inputs.size()); from++)
        move_tags(from, taken[from], [&](uint64_t offset, int to) {
            return int64_t(run.first_written[to]) +
                   std::llround(double(offset - run.first_read[from]) * relative_rate());
        });
}

} // namespace gr::gpudsp
