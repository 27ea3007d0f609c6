#include "devices.h"

#include <gnuradio/blocks/message_debug.h>
#include <gnuradio/blocks/multiply_const.h>
#include <gnuradio/blocks/null_sink.h>
#include <gnuradio/blocks/null_source.h>
#include <gnuradio/blocks/vector_sink.h>
#include <gnuradio/blocks/vector_source.h>
#include <gnuradio/gpudsp/arithmetic.h>
#include <gnuradio/gpudsp/filter.h>
#include <gnuradio/gpudsp/streams.h>
#include <gnuradio/top_block.h>

#include <thread>

using namespace gr;
using boost::unit_test::data::make;

namespace {

constexpr int64_t small_buffer = 1 << 15;

void connect(const top_block_sptr& flowgraph, const std::vector<block_sptr>& chain)
{
    for (size_t i = 0; i < chain.size(); i++) {
        if (const auto ours = std::dynamic_pointer_cast<gpudsp::block>(chain[i]))
            ours->set_buffer_bytes(small_buffer);
        if (i > 0)
            flowgraph->connect(chain[i - 1], 0, chain[i], 0);
    }
}

std::vector<gr_complex> ramp(float gain)
{
    std::vector<gr_complex> values(200000);
    for (size_t n = 0; n < values.size(); n++)
        values[n] = gain * float(n);
    return values;
}

class failing_op : public gpudsp::op {
public:
    explicit failing_op(const std::string& device) : op({"failing", {{"cf32"}}, {}}, device) {}

private:
    void process(const gpudsp::op_call& /*call*/) override
    {
        throw std::domain_error("on purpose");
    }
};

/// Passes on as many items as each tag's value says, from that tag on.
class packet_gate : public gpudsp::op {
public:
    explicit packet_gate(const std::string& device)
        : op({"packet_gate", {{"cf32"}}, {{"cf32"}}}, device, gate_traits())
    {
    }

private:
    static gpudsp::op_traits gate_traits()
    {
        gpudsp::op_traits traits;
        traits.counts_vary = traits.reads_tags = true;
        traits.message_ports = {"opened"};
        return traits;
    }

    /// A call ends before the next tag, or with its packet.
    gpudsp::op_counts work(const gpudsp::op_offer& offer) override
    {
        int64_t items = std::min(offer.available[0], offer.room);
        for (const gpudsp::op_tag& tag : offer.tags)
            if (tag.offset > 0) {
                items = std::min(items, tag.offset);
            } else {
                d_left = std::get<int64_t>(tag.value);
                send({"opened", {{"length", d_left}}});
            }
        if (d_left == 0)
            return {{items}, {0}};
        items = std::min(items, d_left);
        d_left -= items;
        queue().copy(offer.outputs[0], offer.inputs[0], items * sizeof(gr_complex));
        return {{items}, {items}};
    }

    int64_t d_left = 0;
};

} // namespace

BOOST_DATA_TEST_CASE(an_op_reads_tags_and_they_follow_its_counts, make(devices()), name)
{
    const std::vector<gr_complex> samples = ramp(1);
    std::vector<tag_t> tags;
    std::vector<gr_complex> expected;
    for (const auto& [offset, length] : {std::pair(7, 100), {50000, 30000}, {199000, 5}}) {
        tags.emplace_back().offset = offset;
        tags.back().key = pmt::mp("length");
        tags.back().value = pmt::from_long(length);
        expected.insert(expected.end(), &samples[offset], &samples[offset + length]);
    }
    const auto flowgraph = make_top_block("gate");
    const auto gate = gpudsp::block::make(std::make_unique<packet_gate>(name));
    const auto sink = blocks::vector_sink_c::make();
    const auto messages = blocks::message_debug::make();
    connect(flowgraph, {blocks::vector_source_c::make(samples, false, 1, tags), gate, sink});
    flowgraph->msg_connect(gate, "opened", messages, "store");
    flowgraph->run();
    gpudsp::throw_if_failed(*flowgraph);
    BOOST_CHECK(sink->data() == expected);
    std::vector<uint64_t> offsets;
    for (const tag_t& tag : sink->tags())
        offsets.push_back(tag.offset);
    BOOST_TEST(offsets == (std::vector<uint64_t>{0, 100, 30100}));
    BOOST_TEST(messages->num_messages() == 3);
}

BOOST_DATA_TEST_CASE(a_stop_or_lock_drops_no_more_than_stock_buffers_hold,
                     make(devices()) * make({false, true}), name, locks)
{
    constexpr uint64_t in_stock_buffers = uint64_t(2) * 8192;
    const auto flowgraph = make_top_block("interrupted");
    const auto source = blocks::null_source::make(8);
    const auto filter = gpudsp::fir_filter_ccf::make(1, std::vector(40, 1.0f), 1, name);
    const auto sink = blocks::null_sink::make(8);
    filter->set_buffer_bytes(32 << 20);
    flowgraph->connect(source, 0, filter, 0);
    flowgraph->connect(filter, 0, sink, 0);
    const auto waiting = [&] {
        const uint64_t read = sink->nitems_read(0);
        return source->nitems_written(0) - read;
    };
    flowgraph->start();
    while (waiting() < 20 * in_stock_buffers)
        std::this_thread::yield();
    locks ? flowgraph->lock() : flowgraph->stop();
    BOOST_TEST(waiting() <= in_stock_buffers);
    if (locks)
        flowgraph->unlock();
    flowgraph->stop();
    flowgraph->wait();
}

BOOST_DATA_TEST_CASE(a_ring_feeds_the_device_and_the_host, make(devices()), name)
{
    const auto flowgraph = make_top_block("fan-out");
    const auto first = gpudsp::multiply_const_cc::make(2, 1, name);
    const auto last = gpudsp::multiply_const_cc::make(2, 1, name);
    const auto through_ours = blocks::vector_sink_c::make(),
               through_stock = blocks::vector_sink_c::make();
    connect(flowgraph, {blocks::vector_source_c::make(ramp(1)), first,
                        gpudsp::stream_to_vector::make(8, 10, name),
                        gpudsp::vector_to_stream::make(8, 10, name), last, through_ours});
    connect(flowgraph, {first, blocks::multiply_const_cc::make(3), through_stock});
    flowgraph->start();
    for (int i = 0; i < 100; i++)
        last->set_k(2);
    flowgraph->wait();
    gpudsp::throw_if_failed(*flowgraph);
    BOOST_CHECK(through_ours->data() == ramp(4));
    BOOST_CHECK(through_stock->data() == ramp(6));
}

BOOST_DATA_TEST_CASE(a_failure_ends_the_flowgraph_and_can_be_asked_for, make(devices()), name)
{
    const auto flowgraph = make_top_block("failure");
    connect(flowgraph, {blocks::vector_source_c::make(ramp(1), true), gpudsp::add_cc::make(1, name),
                        gpudsp::block::make(std::make_unique<failing_op>(name))});
    flowgraph->run();
    BOOST_CHECK_NO_THROW(gpudsp::throw_if_failed(*make_top_block("another")));
    BOOST_CHECK_THROW(gpudsp::throw_if_failed(*flowgraph), std::domain_error);
    BOOST_CHECK_NO_THROW(gpudsp::throw_if_failed(*flowgraph));
    flowgraph->run();
    BOOST_CHECK_THROW(gpudsp::throw_if_failed(*flowgraph), std::domain_error);
}
