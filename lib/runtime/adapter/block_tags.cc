#include "runtime/adapter/block_state.h"
#include "runtime/adapter/op_messages.h"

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

decltype(op_tag::value) readable(const pmt::pmt_t& value)
{
    if (pmt::is_integer(value))
        return int64_t(pmt::to_long(value));
    if (pmt::is_real(value))
        return pmt::to_double(value);
    if (pmt::is_tuple(value) && pmt::length(value) == 2 &&
        pmt::is_uint64(pmt::tuple_ref(value, 0)) && pmt::is_real(pmt::tuple_ref(value, 1)))
        return op_time{pmt::to_uint64(pmt::tuple_ref(value, 0)),
                       pmt::to_double(pmt::tuple_ref(value, 1))};
    return {};
}

/// Where a tag with this key is remembered, or null.
std::optional<tag_t>* label_for(stream_labels& labels, const pmt::pmt_t& key)
{
    static const pmt::pmt_t rate_key = pmt::mp("rx_rate"), frequency_key = pmt::mp("rx_freq");
    return key == rate_key ? &labels.rate : key == frequency_key ? &labels.frequency : nullptr;
}

} // namespace

std::vector<op_tag> block::tags_in(const op_offer& offer)
{
    std::vector<op_tag> all;
    for (int port = 0; port < int(d_state->inputs.size()); port++) {
        const uint64_t first = nitems_read(port);
        std::vector<tag_t> tags;
        get_tags_in_range(tags, port, first, first + offer.available[port]);
        for (const tag_t& tag : tags)
            all.push_back({int64_t(tag.offset - first), pmt::write_string(tag.key),
                           readable(tag.value), false, port});
    }
    return all;
}

/// Adds the op's own tags, and those of the items that it has taken.
void block::pass_tags(const op_counts& done)
{
    const stock_role& role = d_state->role;
    const int outputs = int(d_state->outputs.size());
    for (const op_tag& made : d_op->tags())
        for (int to = 0; to < outputs; to++)
            if (made.port < 0 || made.port == to) {
                const pmt::pmt_t name =
                    to < int(role.tag_sources.size()) ? role.tag_sources[to] : alias_pmt();
                add_item_tag(to, nitems_written(to) + made.offset, pmt::mp(made.key),
                             value_of(made), made.names_its_block ? name : pmt::PMT_F);
            }
    if (tag_propagation_policy() != TPP_CUSTOM || outputs == 0)
        return;

    const auto new_offset = [&](uint64_t offset, int from, int to) -> int64_t {
        if (role.tags)
            return std::llround(double(offset) * role.tags->rate) - role.tags->shift;
        const auto place = d_op->place_tag(from, to, int64_t(offset - nitems_read(from)));
        return place ? int64_t(nitems_written(to)) + *place : -1;
    };
    std::vector<tag_t> tags;
    for (int from = 0; from < int(d_state->inputs.size()); from++) {
        get_tags_in_range(tags, from, nitems_read(from), nitems_read(from) + done.taken[from]);
        for (const tag_t& tag : tags) {
            // A sink that joins later needs the labels, though nothing may read them now.
            std::optional<tag_t>* label = label_for(d_state->labels, tag.key);
            for (int to = 0; to < outputs && (label || d_op->are_tags_read()); to++) {
                if (!d_op->passes_tags(from, to) || tag.key == d_state->blocked_tag_key)
                    continue;
                if (const int64_t offset = new_offset(tag.offset, from, to); offset >= 0) {
                    if (label)
                        *label = tag;
                    add_item_tag(to, offset, tag.key, tag.value, tag.srcid);
                }
            }
        }
    }
}

} // namespace gr::gpudsp
