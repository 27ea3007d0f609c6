#pragma once

#include "core/support.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {

template <class Element>
struct deal_to_ports {
    static constexpr int max_ports = 256; // the pointers travel as a kernel's argument
    Element element;
    detail::divider frames;
    int64_t first_port;
    cf32* ports[max_ports];

    GPUDSP_HD void operator()(int64_t index) const
    {
        const int64_t port = frames.quotient(index), frame = index - port * frames.by();
        ports[port][frame] = element(frame, first_port + port);
    }
};

/// Enqueues element(frame, channel) as the call's outputs from item `first` on: a channel to each
/// port, or all `lanes` of them to one.
template <class Element>
void generate_channels(queue& on, const op_call& call, int64_t lanes, int64_t first, int64_t frames,
                       const Element& element)
{
    if (call.outputs.size() == 1)
        return generate(on, call.out<cf32>() + first * lanes, frames, lanes, element);
    in_pieces(int64_t(call.outputs.size()), deal_to_ports<Element>::max_ports,
              [&](int64_t port, int64_t ports) {
                  deal_to_ports<Element> action{element, detail::divider(frames), port, {}};
                  for (int64_t i = 0; i < ports; i++)
                      action.ports[i] = call.out<cf32>(port + i) + first;
                  for_each(on, ports * frames, action);
              });
}

} // namespace gr::gpudsp
