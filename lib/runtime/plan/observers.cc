#include "runtime/plan/observers.h"

#include "runtime/gnuradio_internals.h"

#include <gnuradio/blocks/file_sink.h>
#include <gnuradio/blocks/null_sink.h>

#include <boost/core/demangle.hpp>

#include <regex>

namespace gr::gpudsp {

bool observes_its_input(gr::block& foreign)
{
    if (auto* sink = dynamic_cast<blocks::file_sink*>(&foreign))
        return !writes_unheard(*sink);
    if (dynamic_cast<blocks::null_sink*>(&foreign))
        return false;
    // The exceptions set a pace, end a run, or are there to be read.
    static const std::regex plain("gr::(analog|blocks|fft|filter)::(?!throttle|head|.*probe).*");
    const bool has_stream_output = foreign.output_signature()->min_streams() > 0;
    const bool sends_messages = pmt::length(foreign.message_ports_out()) > 0;
    return !has_stream_output || sends_messages ||
           !std::regex_match(boost::core::demangle(typeid(foreign).name()), plain);
}

} // namespace gr::gpudsp
