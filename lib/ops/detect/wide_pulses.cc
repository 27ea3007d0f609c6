#include "ops/detect/wide_pulses.h"

#include <algorithm>
#include <cmath>

namespace gr::gpudsp {
namespace {

/// The cells of a row add up to this many times the samples' power: the window's width in bins.
constexpr double hann_bandwidth = 1.5;
/// A slot of noise has this many times its mean power once in 10^8, or with the
/// 8 samples of the shortest FFT once in 20,000.
constexpr double over_noise = 3;

/// Rows time a longer burst well enough, by the power in its first and last.
bool is_short(const burst_box& box) { return box.end - box.begin <= 2; }

} // namespace

bool shows_in_envelope(const burst_box& box, int64_t bins)
{
    // A pulse has more power than the row that it is spread over, which then needs less.
    constexpr double shortest_pulse = 0.125;
    const double fill = is_short(box) || box.is_pulsed ? shortest_pulse : 1;
    return box.power > fill * 2 * over_noise * box.noise * double(bins);
}

std::vector<burst_box> pulses_in(const burst_box& box, const envelope_stretch& envelope,
                                 int64_t bins, double gap_rows)
{
    const std::vector<float>& powers = envelope.powers;
    if (powers.empty())
        return {box};
    // Other signals that are on throughout add to the noise.
    const double lowest = *std::min_element(powers.begin(), powers.end());
    const double base = std::max(box.noise * double(bins) / hann_bandwidth, lowest);
    const double max_pause = std::max(gap_rows, 1.5 * envelope.rows_in_slot);

    std::vector<burst_box> pulses;
    double energy = 0;
    for (size_t slot = 0; slot < powers.size(); slot++) {
        if (!(powers[slot] > over_noise * base))
            continue;
        const double begin = envelope.first_row + double(slot) * envelope.rows_in_slot;
        if (pulses.empty() || begin - pulses.back().end > max_pause)
            pulses.push_back({begin, begin, box.centre, box.width, 0, box.noise, false});
        const double added = (powers[slot] - base) * hann_bandwidth * envelope.rows_in_slot;
        pulses.back().end = begin + envelope.rows_in_slot;
        pulses.back().power += added;
        energy += added;
    }
    // If the two disagree, the envelope has missed the box's pulses or shows another signal's.
    constexpr double alike = 2;
    const double ratio = energy / box.energy;
    if (!(ratio < alike && ratio * alike > 1) || (pulses.size() == 1 && !is_short(box)))
        return {box};
    for (burst_box& each : pulses)
        each.power /= ratio * (each.end - each.begin);
    return pulses;
}

} // namespace gr::gpudsp
