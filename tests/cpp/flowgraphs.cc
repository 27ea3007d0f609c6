#include "devices.h"

#include <gnuradio/blocks/multiply_const.h>
#include <gnuradio/blocks/vector_sink.h>
#include <gnuradio/blocks/vector_source.h>
#include <gnuradio/gpudsp/arithmetic.h>
#include <gnuradio/gpudsp/streams.h>
#include <gnuradio/top_block.h>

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

} // namespace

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
