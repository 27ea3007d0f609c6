#include "runtime/plan/block_kinds.h"

#include "ops/streams/file_sink.h"
#include "runtime/adapter/block_state.h"
#include "runtime/gnuradio_internals.h"

#include <gnuradio/blocks/file_sink.h>
#include <gnuradio/blocks/null_sink.h>

#include <boost/core/demangle.hpp>

#include <regex>

namespace gr::gpudsp {
namespace {

bool has_class(const gr::block& foreign, const std::regex& name)
{
    return std::regex_match(boost::core::demangle(typeid(foreign).name()), name);
}

} // namespace

bool observes_its_input(gr::block& any)
{
    if (const auto* ours = dynamic_cast<const block*>(&any)) {
        const auto* observer = dynamic_cast<const stream_observer*>(&ours->op());
        return observer && observer->observes_its_input();
    }
    if (auto* sink = dynamic_cast<blocks::file_sink*>(&any))
        return !is_unheard(descriptor_of(*sink));
    if (dynamic_cast<blocks::null_sink*>(&any))
        return false;
    // The exceptions set a pace, end a run, or are there to be read.
    static const std::regex plain("gr::(analog|blocks|fft|filter)::(?!throttle|head|.*probe).*");
    const bool has_stream_output = any.output_signature()->min_streams() > 0;
    const bool sends_messages = pmt::length(any.message_ports_out()) > 0;
    return !has_stream_output || sends_messages || !has_class(any, plain);
}

bool may_read_tags(const gr::block& foreign)
{
    static const std::regex blind(
        "gr::(audio::|(analog|blocks)::(probe_|throttle|(null|file|wavfile)_sink)).*");
    return !has_class(foreign, blind);
}

bool is_endless(const gr::block& foreign)
{
    static const std::regex generator("gr::(analog|blocks)::(sig|null|noise|fastnoise)_source.*");
    return has_class(foreign, generator);
}

bool is_live(const gr::block& any)
{
    const bool is_source = any.input_signature()->max_streams() == 0;
    if (const auto* ours = dynamic_cast<const block*>(&any))
        return ours->op().is_live() || (is_source && state_of(*ours).may_set_the_pace());
    static const std::regex clock("gr::blocks::throttle.*"),
        stored("gr::blocks::(file|vector)_source.*");
    return is_source ? !is_endless(any) && !has_class(any, stored) : has_class(any, clock);
}

} // namespace gr::gpudsp
