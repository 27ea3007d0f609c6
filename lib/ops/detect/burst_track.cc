#include "ops/detect/burst_track.h"

namespace gr::gpudsp {

void cell_sums::move_by(double bins)
{
    second_moment += bins * (2 * moment + bins * power);
    moment += bins * power;
    centre += bins;
    peak_bin += bins;
}

bool burst_track::shares_edges_with(const burst_track& other) const
{
    return std::abs(first_row - other.first_row) <= same_edge &&
           std::abs(last_row - other.last_row) <= same_edge;
}

void burst_track::merge(const burst_track& other)
{
    const auto at_edge = [](int64_t lead, double own, double others) {
        return (lead >= 0 ? own : 0) + (lead <= 0 ? others : 0);
    };
    add(other);
    measure();
    first_power = at_edge(other.first_row - first_row, first_power, other.first_power);
    last_power = at_edge(last_strong_row - other.last_strong_row, last_power, other.last_power);
    first_row = std::min(first_row, other.first_row);
    last_row = std::max(last_row, other.last_row);
    last_strong_row = std::max(last_strong_row, other.last_strong_row);
    loud_rows = std::max(loud_rows, other.loud_rows);
    pulses = std::max(pulses, other.pulses);
    strongest_row = std::max(strongest_row, other.strongest_row);
    row_widths += other.row_widths;
    row_power += other.row_power;
    powers.add(other.powers);
}

void burst_track::join(const burst_track& other)
{
    if (first_row <= other.last_row + 1 && other.first_row <= last_row + 1)
        return merge(other);
    const int64_t all_loud_rows = loud_rows + other.loud_rows, all_pulses = pulses + other.pulses;
    merge(other);
    loud_rows = std::min(all_loud_rows, rows());
    pulses = all_pulses;
}

void burst_track::take_shape_of(const burst_track& other)
{
    const double share = power / other.power;
    moment = share * other.moment;
    second_moment = share * other.second_moment;
    row_widths = share * other.row_widths;
    measure();
}

void burst_track::grow_by(double added)
{
    const double factor = 1 + added / power;
    for (double* each : {&power, &moment, &second_moment, &noise, &cells, &row_widths})
        *each *= factor;
    row_power += added;
}

} // namespace gr::gpudsp
