#include "core/tag_values.h"
#include "runtime/adapter/block_state.h"
#include "runtime/adapter/op_messages.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_reader.h>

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
        return *fields == true_value() ? pmt::PMT_T : dictionary_of(*fields);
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
    if (size_t bytes = 0; pmt::is_f32vector(value) || pmt::is_c32vector(value)) {
        const auto* parts = static_cast<const float*>(pmt::uniform_vector_elements(value, bytes));
        return vector_value(parts, bytes / sizeof(float), pmt::is_c32vector(value));
    }
    if (pmt::is_tuple(value) && pmt::length(value) == 2 && pmt::is_real(pmt::tuple_ref(value, 0)) &&
        pmt::is_real(pmt::tuple_ref(value, 1)))
        return op_fields{{"first", pmt::to_double(pmt::tuple_ref(value, 0))},
                         {"second", pmt::to_double(pmt::tuple_ref(value, 1))}};
    return {};
}

/// Where a tag with this key is remembered, or null.
std::optional<tag_t>* label_for(stream_labels& labels, const pmt::pmt_t& key)
{
    static const pmt::pmt_t rate_key = pmt::mp("rx_rate"), frequency_key = pmt::mp("rx_freq");
    return key == rate_key ? &labels.rate : key == frequency_key ? &labels.frequency : nullptr;
}

/// With a policy that the program has set, GNU Radio passes tags on, from its own buffer.
void hand_to_scheduler(tag_courier& courier, buffer_reader& input, int64_t items)
{
    std::vector<movable_tag> tags;
    courier.deliver(tags, 0, input.nitems_read() + items, 0);
    for (const movable_tag& tag : tags)
        input.buffer()->add_item_tag(tag.copy());
}

/// Empty if the tag is dropped.
std::optional<uint64_t> new_offset(block& writer, const movable_tag& tag, int from, int to)
{
    const block_state& run = state_of(writer);
    if (!writer.op().passes_tags(from, to) || tag.key == run.blocked_tag_key)
        return {};
    int64_t offset = -1;
    if (const auto& rule = run.role.tags)
        offset = std::llround(double(tag.offset) * rule->rate) - rule->shift;
    else if (const auto place =
                 writer.op().place_tag(from, to, int64_t(tag.offset - writer.nitems_read(from))))
        offset = int64_t(writer.nitems_written(to)) + *place;
    return offset >= 0 ? std::optional(uint64_t(offset)) : std::nullopt;
}

void pass_on_tag(block& writer, movable_tag tag, int from,
                 std::vector<std::vector<movable_tag>>& by_output)
{
    // A sink that joins later needs the labels, though nothing may read them now.
    std::optional<tag_t>* label = label_for(state_of(writer).labels, tag.key);
    if (!label && !writer.op().are_tags_read())
        return;
    const auto add = [&](int to, movable_tag own) {
        if (const auto offset = new_offset(writer, own, from, to)) {
            if (label)
                *label = own.copy();
            own.offset = *offset;
            by_output[to].push_back(std::move(own));
        }
    };
    const int last = int(by_output.size()) - 1;
    for (int to = 0; to < last; to++)
        add(to, tag);
    add(last, std::move(tag));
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
    block_state& run = *d_state;
    const int outputs = int(run.outputs.size());
    std::vector<std::vector<movable_tag>> by_output(outputs);
    for (const op_tag& made : d_op->tags())
        for (int to = 0; to < outputs; to++)
            if (made.port < 0 || made.port == to) {
                const auto& names = run.role.tag_sources;
                const pmt::pmt_t name = to < int(names.size()) ? names[to] : alias_pmt();
                by_output[to].push_back({nitems_written(to) + made.offset, pmt::mp(made.key),
                                         value_of(made), made.names_its_block ? name : pmt::PMT_F});
            }

    for (int from = 0; from < int(run.inputs.size()) && outputs > 0; from++) {
        buffer_reader& input = *detail()->input(from);
        tag_courier* courier = run.input_couriers[from].get();
        if (tag_propagation_policy() != TPP_CUSTOM) {
            if (courier)
                hand_to_scheduler(*courier, input, done.taken[from]);
            continue;
        }
        const uint64_t begin = nitems_read(from), end = begin + done.taken[from];
        std::vector<tag_t> buffered;
        get_tags_in_range(buffered, from, begin, end);
        std::vector<movable_tag> tags;
        tags.reserve(buffered.size());
        for (tag_t& tag : buffered)
            tags.push_back(
                {tag.offset, std::move(tag.key), std::move(tag.value), std::move(tag.srcid)});
        if (courier)
            courier->deliver(tags, begin, end, input.sample_delay());
        for (movable_tag& tag : tags)
            pass_on_tag(*this, std::move(tag), from, by_output);
    }

    for (int to = 0; to < outputs; to++)
        if (const auto& courier = run.output_couriers[to])
            courier->send(std::move(by_output[to]));
        else
            for (const movable_tag& tag : by_output[to])
                add_item_tag(to, tag.copy());
}

} // namespace gr::gpudsp
