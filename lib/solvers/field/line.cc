#include "solvers/field/line.h"

#include <algorithm>
#include <cmath>

namespace gr::gpudsp {
namespace {

using mix = field_line::mix;

double dot(const mix& a, const mix& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

double between(const field_line::pair& pair, const mix& first, const mix& second)
{
    return dot(first, {dot(pair.energy[0], second), dot(pair.energy[1], second),
                       dot(pair.energy[2], second)});
}

/// The density of (1 - share t) p + t d at its wanted norm, and its derivative by t.
struct density {
    mix value, rate;
    double gain;
};

density density_at(const field_line::component& component, double share, double t)
{
    const double a = 1 - share * t;
    const mix raw{a * a, 2 * a * t, t * t}, raw_rate{-2 * a * share, 2 * (a - share * t), 2 * t};
    const double norm = dot(raw, component.norm), growth = dot(raw_rate, component.norm) / norm;
    density result{{}, {}, component.wanted_norm / norm};
    for (size_t i = 0; i < 3; i++) {
        result.value[i] = result.gain * raw[i];
        result.rate[i] = result.gain * (raw_rate[i] - growth * raw[i]);
    }
    return result;
}

} // namespace

field_line::field_line(std::vector<component> components, std::vector<pair> pairs)
    : d_components(std::move(components)), d_pairs(std::move(pairs))
{
}

double field_line::parallel_share(size_t which) const
{
    return d_components[which].norm[1] / d_components[which].norm[0];
}

double field_line::slope(double distance) const
{
    std::array<density, max_field_components> densities{};
    double sum = 0;
    for (size_t c = 0; c < d_components.size(); c++) {
        densities[c] = density_at(d_components[c], parallel_share(c), distance);
        sum += dot(densities[c].rate, d_components[c].linear_energy);
    }
    for (const pair& each : d_pairs) {
        const density &first = densities[each.first], &second = densities[each.second];
        sum += between(each, first.rate, second.value);
        if (each.first != each.second)
            sum += between(each, first.value, second.rate);
    }
    return sum;
}

double field_line::downhill() const
{
    double steepest = 0;
    for (size_t c = 0; c < d_components.size(); c++) {
        const mix& norm = d_components[c].norm;
        steepest = std::max(steepest, norm[2] / norm[0] - std::pow(parallel_share(c), 2));
    }
    if (!(steepest > 0 && slope(0) < 0))
        return 0;
    // Short steps outwards, to a turn of 45 degrees, keep a metastable state behind its barrier.
    const double furthest = 1 / std::sqrt(steepest);
    double low = 0, high = furthest * 0x1p-40;
    while (high < furthest && slope(high) < 0) {
        low = high;
        high = std::min(2 * high, high + furthest / 16);
    }
    for (int halving = 0; halving < 24; halving++) {
        const double middle = (low + high) / 2;
        (slope(middle) < 0 ? low : high) = middle;
    }
    return (low + high) / 2;
}

std::vector<field_line::place> field_line::at(double distance) const
{
    std::vector<place> places;
    std::vector<mix> densities;
    for (size_t c = 0; c < d_components.size(); c++) {
        const component& own = d_components[c];
        const density there = density_at(own, parallel_share(c), distance);
        const double gain = std::sqrt(there.gain);
        densities.push_back(there.value);
        places.push_back({gain * (1 - parallel_share(c) * distance), gain * distance,
                          dot(there.value, own.linear_energy) / own.wanted_norm, 0});
    }
    for (const pair& each : d_pairs) {
        const double energy = between(each, densities[each.first], densities[each.second]);
        places[each.first].mean_field += energy / d_components[each.first].wanted_norm;
        if (each.first != each.second)
            places[each.second].mean_field += energy / d_components[each.second].wanted_norm;
    }
    return places;
}

} // namespace gr::gpudsp
