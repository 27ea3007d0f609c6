#include "runtime/plan/topology.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_reader.h>

namespace gr::gpudsp {

rate_change topology::node::rate() const
{
    if (!ours)
        return {double(any->relative_rate_i()), double(any->relative_rate_d())};
    const op_shape& shape =
        ours->op().shape(); // the block claims another rate until it has started
    return shape.irregular_rate > 0 ? rate_change{shape.irregular_rate, 1}
                                    : rate_change{double(shape.frame_out), double(shape.frame_in)};
}

int64_t topology::stream::item_bytes() const { return int64_t(buffer->get_sizeof_item()); }

topology::topology(const block_sptr& member)
{
    std::map<const gr::buffer*, stream*> by_buffer;
    add(member);
    for (size_t next = 0; next < d_nodes.size(); next++) { // the list grows meanwhile
        node& found = d_nodes[next];
        for (int port = 0; port < found.detail->ninputs(); port++)
            if (const auto input = found.detail->input(port)) // else it was removed under lock()
                add(input->buffer()->link());
        for (int port = 0; port < found.detail->noutputs(); port++) {
            const buffer_sptr buffer = found.detail->output(port);
            d_streams.push_back({d_streams.size(), buffer, &found, port, {}});
            found.outputs.push_back(by_buffer[buffer.get()] = &d_streams.back());
            for (size_t i = 0; i < buffer->nreaders(); i++)
                add(buffer->reader(i)->link());
        }
    }
    for (node& each : d_nodes)
        for (int port = 0; port < each.detail->ninputs(); port++)
            if (const auto input = each.detail->input(port)) {
                stream* read = by_buffer.at(input->buffer().get());
                read->readers.push_back({&each, port});
                each.inputs.push_back(read);
            }
    sort();
}

topology::node& topology::add(const block_sptr& any)
{
    node*& known = d_by_block[any.get()];
    if (!known) {
        d_nodes.push_back({d_nodes.size(), any, dynamic_cast<block*>(any.get()), any->detail()});
        known = &d_nodes.back();
    }
    return *known;
}

void topology::sort()
{
    std::vector<size_t> inputs_placed(d_nodes.size());
    for (const node& each : d_nodes)
        if (each.inputs.empty())
            d_order.push_back(&each);
    for (size_t next = 0; next < d_order.size(); next++)
        for (const stream* output : d_order[next]->outputs)
            for (const reader& each : output->readers)
                if (++inputs_placed[each.by->index] == each.by->inputs.size())
                    d_order.push_back(each.by);
}

} // namespace gr::gpudsp
