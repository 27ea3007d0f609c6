#pragma once

// An oscillator for the CPU, where one multiplication a sample is far cheaper than a sine.

#include "core/maths.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {

/// Enqueues out[i] = element(i, exp(j (phase + i step))) on a queue of the host's. Each phasor is
/// the product of two that are computed afresh, so errors do not build up.
template <class S, class Element>
void generate_from_phasors(queue& on, S* out, int64_t count, fixed_phase phase, fixed_phase step,
                           Element element)
{
    on.call([=] {
        detail::vectorised([&] {
            constexpr int stretch = 128;
            const Element local = element; // a local cannot alias the output
            cf32 within[stretch];
            for (int i = 0; i < minimum<int64_t>(stretch, count); i++)
                within[i] = phasor(half_turns_of(uint64_t(i) * step));
            for (int64_t first = 0; first < count; first += stretch) {
                const cf32 start = phasor(half_turns_of(phase + uint64_t(first) * step));
                S* const to = out + first;
                for (int64_t i = 0, end = minimum<int64_t>(stretch, count - first); i < end; i++)
                    to[i] = local(first + i, start * within[i]);
            }
        });
    });
}

} // namespace gr::gpudsp
