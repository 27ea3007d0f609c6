#include "runtime/plan/buffer_planner.h"

#include "runtime/adapter/block_state.h"
#include "runtime/gnuradio_internals.h"
#include "runtime/plan/block_kinds.h"
#include "runtime/plan/filter_banks.h"
#include "runtime/plan/queue_planner.h"
#include "runtime/plan/ring_planner.h"

#include <gnuradio/block_detail.h>

#include <boost/container_hash/hash.hpp>

namespace gr::gpudsp {
namespace {

/// A block's labels hold only while the blocks upstream of it stay the same.
void forget_stale_labels(const topology& graph)
{
    std::vector<size_t> hashes(graph.nodes().size());
    for (const topology::node* each : graph.nodes()) {
        size_t& wiring = hashes[each->index] = size_t(each->any->unique_id());
        for (const topology::stream* input : each->inputs)
            boost::hash_combine(wiring, hashes[input->writer->index] + input->port);
        if (each->ours && state_of(*each->ours).labels.wiring != wiring)
            state_of(*each->ours).labels = {{}, {}, wiring};
    }
}

void tell_ops_whether_tags_are_read(const topology& graph)
{
    std::vector<bool> needs_tags(graph.nodes().size());
    std::for_each(graph.nodes().rbegin(), graph.nodes().rend(), [&](const topology::node* each) {
        bool are_read_later = false;
        for (const topology::stream* output : each->outputs)
            for (const topology::reader& reader : output->readers)
                are_read_later |= needs_tags[reader.by->index];
        block* ours = each->ours;
        if (ours)
            ours->op().set_tags_read(are_read_later);
        needs_tags[each->index] =
            are_read_later || (ours ? !state_of(*ours).is_built_in || ours->op().traits().reads_tags
                                    : may_read_tags(*each->any));
    });
}

/// Blocks that read a stream on one device share its upload.
void connect_inputs(const topology& graph, const std::vector<stream_demand>& demands,
                    const std::vector<std::shared_ptr<queue_limit>>& limits)
{
    std::map<std::pair<const topology::stream*, const device*>, std::shared_ptr<upload>> uploads;
    for (const topology::node* reader : graph.nodes())
        for (size_t port = 0; reader->ours && port < reader->inputs.size(); port++) {
            const topology::stream& read = *reader->inputs[port];
            const stream_demand& demand = demands[read.index];
            device& to = reader->ours->op().device();
            std::shared_ptr<upload>& through = uploads[{&read, &to}];
            if (!through && !to.is_host() && device_of(*read.writer) != &to)
                through = std::make_shared<upload>(read.buffer, to,
                                                   may_be_read_whole(read) ? read.buffer->bufsize()
                                                                           : demand.longest_step);
            state_of(*reader->ours)
                .input_couriers.push_back(limits[read.index] ? limits[read.index]->courier()
                                                             : nullptr);
            // Ahead of a join, the writer may be waiting for these very samples to come round.
            const bool gathers = through && !read.writer->ours && !demand.leads_to_join;
            state_of(*reader->ours)
                .inputs.emplace_back(reader->ours->op(), reader->detail->input(port), through,
                                     gathers ? limits[read.index] : nullptr);
        }
}

} // namespace

std::vector<std::shared_ptr<queue_limit>>
plan_buffers(const topology& graph, const std::shared_ptr<run_status>& status, bool follows_unlock)
{
    const std::vector<stream_demand> demands = demands_of(graph);
    const std::vector<fused_chain> chains = find_fused_chains(graph, follows_unlock);
    ring_planner rings(graph, demands, chains);
    queue_planner queues(graph, demands, chains);
    std::for_each(chains.begin(), chains.end(), fuse);
    for (const topology::node* writer : graph.nodes()) {
        if (writer->ours)
            state_of(*writer->ours).clock = queues.clock_of(*writer);
        if (const auto chain = deferred_chain_from(*writer); chain && rings.lay_out(*chain))
            defer(*chain);
        for (const topology::stream* output : writer->outputs) {
            forget_interrupted_calls(*output->buffer);
            if (!writer->ours) {
                queues.limit_stock_buffer(*output);
                continue;
            }
            auto& planned = dynamic_cast<ring&>(*output->buffer);
            const ring::layout layout = rings.layout_for(*output);
            if (output->readers.empty()) { // it gets no memory
                planned.plan(layout, {});
                continue;
            }
            ring::pacing paced = queues.limit_ring(*output, layout);
            paced.status = status;
            state_of(*writer->ours).outputs.push_back(&planned);
            state_of(*writer->ours).output_couriers.push_back(paced.limit->courier());
            planned.plan(layout, std::move(paced));
        }
    }
    connect_inputs(graph, demands, queues.limits());
    form_filter_banks(graph);
    forget_stale_labels(graph);
    tell_ops_whether_tags_are_read(graph);
    return queues.limits();
}

} // namespace gr::gpudsp
