#pragma once

// A polyphase filter's taps, as the stock blocks report them.

#include "core/maths.h"

#include <iostream>

namespace gr::gpudsp {

/// Row p has taps p, p + phases and so on, with zeros added so that all are equally long.
template <class Tap>
std::vector<std::vector<Tap>> by_phase(const std::vector<Tap>& taps, int64_t phases)
{
    const auto count = int64_t(taps.size());
    std::vector<std::vector<Tap>> rows(phases, std::vector<Tap>(divide_up(count, phases)));
    for (int64_t n = 0; n < count; n++)
        rows[n % phases][n / phases] = taps[n];
    return rows;
}

template <class Tap>
void print_phases(const std::vector<std::vector<Tap>>& rows)
{
    for (size_t phase = 0; phase < rows.size(); phase++) {
        std::cout << "filter[" << phase << "]:";
        for (const Tap& tap : rows[phase])
            std::cout << ' ' << tap;
        std::cout << '\n';
    }
    std::cout.flush();
}

} // namespace gr::gpudsp
