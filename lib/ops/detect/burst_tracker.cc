#include "ops/detect/burst_tracker.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace gr::gpudsp {
namespace {

/// A weak burst flickers, so it may miss this many rows and bins.
constexpr int64_t row_gap = 2, bin_gap = 2;
/// Two edges this many rows apart count as one.
constexpr int64_t same_edge = 2;
/// A track is judged once all that could end with it have ended, and kept as long again for theirs.
constexpr int64_t settling_rows = row_gap + same_edge + 1;
/// 25 dB: what is so much weaker than a burst may be its skirt, its tail or its distortion.
constexpr double far_weaker = 300;

} // namespace

void burst_tracker::mass::add(const mass& other)
{
    power += other.power;
    moment += other.moment;
    second_moment += other.second_moment;
    noise += other.noise;
    cells += other.cells;
    peak = std::max(peak, other.peak);
}

double burst_tracker::mass::width() const
{
    constexpr double hann_variance = 1.0 / 3;
    const double variance = second_moment / power - centre() * centre() - hann_variance;
    return std::sqrt(std::max(12 * variance, 1.0));
}

double burst_tracker::mass::gap_to(const mass& other) const
{
    return std::abs(centre() - other.centre()) - (width() + other.width()) / 2;
}

void burst_tracker::track::merge(const track& other)
{
    const auto at_edge = [](int64_t lead, double own, double others) {
        return (lead >= 0 ? own : 0) + (lead <= 0 ? others : 0);
    };
    add(other);
    first_power = at_edge(other.first_row - first_row, first_power, other.first_power);
    last_power = at_edge(last_strong_row - other.last_strong_row, last_power, other.last_power);
    first_row = std::min(first_row, other.first_row);
    last_row = std::max(last_row, other.last_row);
    last_strong_row = std::max(last_strong_row, other.last_strong_row);
    loud_rows = std::max(loud_rows, other.loud_rows);
    strongest_row = std::max(strongest_row, other.strongest_row);
    row_power += other.row_power;
}

void burst_tracker::track::end_row(int64_t row)
{
    const double added = std::exchange(row_power, 0);
    if (added == 0)
        return;
    loud_rows++;
    if (row == first_row || (row - first_row <= same_edge && added > far_weaker * strongest_row)) {
        first_row = row;
        first_power = added;
    }
    if (added * far_weaker > strongest_row) {
        last_strong_row = row;
        last_power = added;
    }
    strongest_row = std::max(strongest_row, added);
}

burst_tracker::burst_tracker(int64_t bins, int64_t longest, double threshold)
    : d_bins(bins), d_longest(longest), d_threshold(threshold)
{
}

void burst_tracker::add(std::vector<loud_run> runs, int64_t rows)
{
    std::sort(runs.begin(), runs.end(), [](const loud_run& a, const loud_run& b) {
        return std::tie(a.row, a.first_bin) < std::tie(b.row, b.first_bin);
    });
    for (auto next = runs.begin(); next != runs.end();) {
        const int own_row = next->row;
        settle_before(d_rows + own_row);
        while (next != runs.end() && next->row == own_row) {
            span joined{{}, next->first_bin, next->first_bin};
            for (; next != runs.end() && next->row == own_row &&
                   next->first_bin <= joined.last_bin + bin_gap;
                 ++next) {
                const double from = next->first_bin, power = next->power;
                joined.add({power, next->moment + from * power,
                            next->second_moment + from * (2 * next->moment + from * power),
                            next->noise, double(next->bins), next->peak});
                joined.last_bin = next->first_bin + next->bins - 1;
            }
            add_span(joined, d_rows + own_row);
        }
        for (track& each : d_tracks)
            each.end_row(d_rows + own_row);
    }
    d_rows += rows;
    settle_before(d_rows);
}

void burst_tracker::add_span(const span& added, int64_t row)
{
    const auto touches = [&](const track& each) {
        if (each.is_reported || row - each.last_row > row_gap + 1 ||
            row - each.first_row >= d_longest)
            return false;
        const double reach = each.width() / 2 + bin_gap;
        return each.centre() + reach >= added.first_bin && each.centre() - reach <= added.last_bin;
    };
    // A burst's first and last rows splatter across others. Those go on, and get none of its power.
    track whole{added, row, row, row - 1};
    whole.row_power = added.power;
    for (auto each = d_tracks.begin(); each != d_tracks.end();) {
        if (touches(*each) && added.gap_to(*each) <= bin_gap) {
            whole.merge(*each);
            each = d_tracks.erase(each);
            continue;
        }
        if (touches(*each))
            each->last_row = row;
        ++each;
    }
    d_tracks.push_back(whole);
}

/// The tones of FSK begin and end together, or take turns.
bool burst_tracker::are_parts_of_one(const track& a, const track& b) const
{
    constexpr double alike = 16, widest_gap = 24, part_time = 0.8;
    if (a.gap_to(b) > std::min(widest_gap, double(d_bins) / 8) ||
        std::max(a.peak, b.peak) > alike * std::min(a.peak, b.peak) ||
        std::max(a.last_row, b.last_row) - std::min(a.first_row, b.first_row) >= d_longest)
        return false;
    const int64_t overlap =
        std::min(a.last_row, b.last_row) - std::max(a.first_row, b.first_row) + 1;
    const auto flickers = [](const track& each) {
        return double(each.loud_rows) < part_time * double(each.rows());
    };
    const bool coincide = std::abs(a.first_row - b.first_row) <= same_edge &&
                          std::abs(a.last_row - b.last_row) <= same_edge;
    return overlap >= 0 && (coincide || overlap <= same_edge || flickers(a) || flickers(b) ||
                            a.gap_to(b) <= bin_gap);
}

bool burst_tracker::is_distortion_of(const track& weak, const track& strong) const
{
    if (weak.peak * far_weaker > strong.peak || weak.first_row < strong.first_row - same_edge ||
        weak.last_row > strong.last_row + same_edge)
        return false;
    constexpr double clear = 2, skirt_widths = 3;
    const bool is_marginal = weak.peak < clear * d_threshold * weak.noise / weak.cells;
    const bool is_click = weak.rows() <= 2 * same_edge;
    const bool shares_edges = weak.first_row <= strong.first_row + same_edge &&
                              weak.last_row >= strong.last_row - same_edge;
    return is_marginal || is_click || shares_edges ||
           weak.gap_to(strong) < skirt_widths * strong.width();
}

void burst_tracker::settle_before(int64_t row)
{
    const auto order = [](const track& each) {
        return std::tuple(each.is_reported, each.last_row, each.peak);
    };
    while (!d_tracks.empty()) {
        const auto oldest =
            std::min_element(d_tracks.begin(), d_tracks.end(),
                             [&](const track& a, const track& b) { return order(a) < order(b); });
        if (oldest->is_reported || oldest->last_row + settling_rows >= row)
            break;
        track judged = *oldest;
        d_tracks.erase(oldest);
        if (std::any_of(d_tracks.begin(), d_tracks.end(),
                        [&](const track& other) { return is_distortion_of(judged, other); }))
            continue;
        const auto other_part =
            std::find_if(d_tracks.begin(), d_tracks.end(), [&](const track& other) {
                return !other.is_reported && are_parts_of_one(judged, other);
            });
        if (other_part != d_tracks.end()) {
            other_part->merge(judged);
            continue;
        }
        d_bursts.push_back(box_of(judged));
        judged.is_reported = true;
        d_tracks.push_back(judged);
    }
    d_tracks.erase(std::remove_if(d_tracks.begin(), d_tracks.end(),
                                  [&](const track& each) {
                                      return each.is_reported &&
                                             each.last_row + 2 * settling_rows < row;
                                  }),
                   d_tracks.end());
}

burst_box burst_tracker::box_of(const track& whole) const
{
    // A transmitter's carrier may linger after its burst.
    const int64_t tail = whole.last_row - whole.last_strong_row;
    const int64_t last = 2 * tail < whole.rows() ? whole.last_strong_row : whole.last_row;
    const int64_t rows = last - whole.first_row + 1;
    // The first and the last row have power for the part of them that the burst fills.
    const double inside = whole.power - whole.first_power - whole.last_power;
    const double usual = rows > 2 && inside > 0 ? inside / double(rows - 2) : whole.strongest_row;
    const auto unfilled = [&](double power) { return std::max(1 - power / usual, 0.0); };
    burst_box box{double(whole.first_row), double(last + 1), whole.centre(), whole.width()};
    if (rows > 1) {
        box.begin += unfilled(whole.first_power);
        box.end -= unfilled(whole.last_power);
    }
    box.snr = whole.power / (whole.noise / whole.cells * box.width * (box.end - box.begin));
    return box;
}

void burst_tracker::drain() { settle_before(d_rows + 2 * settling_rows + 1); }

std::vector<burst_box> burst_tracker::take_bursts() { return std::exchange(d_bursts, {}); }

int64_t burst_tracker::first_undecided_row() const
{
    int64_t first = d_rows;
    for (const track& each : d_tracks)
        first = each.is_reported ? first : std::min(first, each.first_row);
    return first;
}

} // namespace gr::gpudsp
