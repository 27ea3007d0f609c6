#include <gnuradio/gpudsp/switches.h>

#include "ops/streams/switches.h"
#include "ops/streams/throttle.h"
#include "runtime/adapter/block_state.h"
#include "runtime/plan/draining.h"

namespace gr::gpudsp {
namespace {

void follow_blocked_key(block& gate)
{
    const std::string key = static_cast<const tag_gate_op&>(gate.op()).blocked_key();
    state_of(gate).blocked_tag_key = key.empty() ? nullptr : pmt::mp(key);
}

} // namespace

void throttle::set_sample_rate(double rate)
{
    checks(name()).positive("rate", rate);
    // At the new rate, the long queues of an open throttle could take hours to play.
    constexpr double slowest = throttle_op::slowest_with_long_calls;
    if (rate < slowest && sample_rate() >= slowest)
        shorten_queues_before(*this);
    const auto lock = op().pause();
    op_as<throttle_op>().set_rate(rate);
}

void tag_gate::set_propagation(bool propagate_tags)
{
    const auto lock = op().hold();
    op_as<tag_gate_op>().propagates = propagate_tags;
    follow_blocked_key(*this);
}

void tag_gate::set_single_key(const std::string& single_key)
{
    const auto lock = op().hold();
    op_as<tag_gate_op>().single_key = single_key;
    follow_blocked_key(*this);
}

} // namespace gr::gpudsp
