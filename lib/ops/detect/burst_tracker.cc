#include "ops/detect/burst_tracker.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace gr::gpudsp {
namespace {

/// A weak burst flickers, so it may miss this many rows and bins.
constexpr int64_t row_gap = 2, bin_gap = 2;
/// Two edges this many rows apart count as one.
constexpr int64_t same_edge = 2;
/// A track is judged once all that could end with it have ended, and then kept for theirs.
constexpr int64_t settling_rows = row_gap + same_edge + 1;
/// 25 dB: what is so much weaker than a burst may be its skirt, its tail or its distortion.
constexpr double far_weaker = 300;
/// 20 dB: one signal's peaks vary by less.
constexpr double unlike = 100;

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

void burst_tracker::mass::measure()
{
    constexpr double hann_variance = 1.0 / 3;
    centre = moment / power;
    width =
        std::sqrt(std::max(12 * (second_moment / power - centre * centre - hann_variance), 1.0));
}

bool burst_tracker::track::flickers() const { return double(loud_rows) < 0.8 * double(rows()); }

double burst_tracker::mass::gap_to(const mass& other) const
{
    return std::abs(centre - other.centre) - (width + other.width) / 2;
}

void burst_tracker::track::merge(const track& other)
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

void burst_tracker::add(const std::vector<loud_run>& runs, int64_t rows)
{
    std::vector<uint32_t> places(rows + 1); // a counting sort by row
    for (const loud_run& each : runs)
        places[each.row + 1]++;
    std::partial_sum(places.begin(), places.end(), places.begin());
    std::vector<loud_run> sorted(runs.size());
    for (const loud_run& each : runs)
        sorted[places[each.row]++] = each;

    for (loud_run *next = sorted.data(), *const end = next + sorted.size(); next != end;) {
        const int64_t row = d_rows + next->row;
        loud_run* const row_end = sorted.data() + places[next->row];
        std::sort(next, row_end,
                  [](const loud_run& a, const loud_run& b) { return a.first_bin < b.first_bin; });
        settle_before(row);
        while (next != row_end) {
            const loud_run* const first = next++;
            while (next != row_end &&
                   next->first_bin < next[-1].first_bin + next[-1].bins + bin_gap)
                next++;
            add_signals(first, next);
        }
        for (track& each : d_tracks)
            each.end_row(row);
    }
    d_rows += rows;
    settle_before(d_rows);
}

/// The skirts of strong signals touch, so runs that do are parted at each deep valley.
void burst_tracker::add_signals(const loud_run* begin, const loud_run* end)
{
    const loud_run *peak = begin, *valley = begin;
    for (const loud_run* each = begin; each != end; each++) {
        if (unlike * valley->peak < std::min(peak->peak, each->peak)) {
            add_signal(std::exchange(begin, valley), valley, peak->peak);
            peak = valley = each;
        } else if (each->peak > peak->peak) {
            peak = valley = each;
        } else if (each->peak < valley->peak) {
            valley = each;
        }
    }
    add_signal(begin, end, peak->peak);
}

/// Far skirts would count for too much in the width.
void burst_tracker::add_signal(const loud_run* begin, const loud_run* end, float peak)
{
    span joined{{}, begin->first_bin, end[-1].first_bin + end[-1].bins - 1};
    for (const loud_run* each = begin; each != end; each++)
        if (const double from = each->first_bin, power = each->power; each->peak * unlike >= peak)
            joined.add({power, each->moment + from * power,
                        each->second_moment + from * (2 * each->moment + from * power), each->noise,
                        double(each->bins), each->peak});
    joined.measure();
    add_span(joined, d_rows + begin->row);
}

void burst_tracker::add_span(const span& added, int64_t row)
{
    const auto touches = [&](const track& each) {
        if (each.is_reported || row - each.last_row > row_gap + 1 ||
            row - each.first_row >= d_longest)
            return false;
        const double reach = each.width / 2 + bin_gap;
        return each.centre + reach >= added.first_bin && each.centre - reach <= added.last_bin;
    };
    // A burst's first and last rows splatter across others. Those go on, and get none of its power.
    track whole{added, row, row, row - 1};
    whole.row_power = added.power;
    bool is_merged = false, is_tail = false;
    for (size_t index = 0; index < d_tracks.size(); index++) {
        track& each = d_tracks[index];
        if (!touches(each))
            continue;
        each.last_row = row;
        const bool drowns_it = added.peak > unlike * each.peak && row - each.first_row > same_edge;
        if (added.gap_to(each) > bin_gap || drowns_it)
            continue;
        if (each.peak > unlike * added.peak) {
            is_tail = true;
            continue;
        }
        whole.merge(each);
        is_merged = true;
        each = d_tracks.back();
        d_tracks.pop_back();
        index--;
    }
    if (is_merged || !is_tail)
        d_tracks.push_back(whole);
}

/// The tones of FSK begin and end together, or take turns.
bool burst_tracker::are_parts_of_one(const track& a, const track& b) const
{
    constexpr double alike = 16, widest_gap = 24;
    if (a.gap_to(b) > std::min(widest_gap, double(d_bins) / 8) ||
        std::max(a.peak, b.peak) > alike * std::min(a.peak, b.peak) ||
        std::max(a.last_row, b.last_row) - std::min(a.first_row, b.first_row) >= d_longest)
        return false;
    const int64_t overlap =
        std::min(a.last_row, b.last_row) - std::max(a.first_row, b.first_row) + 1;
    const bool coincide = std::abs(a.first_row - b.first_row) <= same_edge &&
                          std::abs(a.last_row - b.last_row) <= same_edge;
    return overlap >= 0 && (coincide || overlap <= same_edge || a.flickers() || b.flickers() ||
                            a.gap_to(b) <= bin_gap);
}

bool burst_tracker::is_distortion_of(const track& weak, const track& strong) const
{
    constexpr double clear = 2, weaker = 4, skirt_widths = 3;
    const bool is_marginal = weak.power < clear * d_threshold * weak.noise;
    const bool is_click = weak.rows() <= 2 * same_edge;
    const int64_t slack = is_marginal && is_click ? 2 * settling_rows : same_edge;
    if (weak.first_row < strong.first_row - same_edge ||
        weak.last_strong_row > strong.last_row + slack)
        return false;
    const double gap = weak.gap_to(strong);
    if (weak.peak * far_weaker > strong.peak)
        return weak.peak * weaker < strong.peak && is_marginal && (is_click || weak.flickers()) &&
               gap < strong.width;
    const bool shares_edges = weak.first_row <= strong.first_row + same_edge &&
                              weak.last_row >= strong.last_row - same_edge;
    return is_marginal || is_click || weak.flickers() || shares_edges ||
           gap < skirt_widths * strong.width;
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
                                             each.last_row + 3 * settling_rows < row;
                                  }),
                   d_tracks.end());
}

burst_box burst_tracker::box_of(const track& whole) const
{
    const int64_t last = whole.last_strong_row; // a transmitter's carrier may linger
    const int64_t rows = last - whole.first_row + 1;
    // The first and the last row have power for the part of them that the burst fills.
    const double inside = whole.power - whole.first_power - whole.last_power;
    const double usual = rows > 2 && inside > 0 ? inside / double(rows - 2) : whole.strongest_row;
    const auto unfilled = [&](double power) { return std::max(1 - power / usual, 0.0); };
    burst_box box{double(whole.first_row), double(last + 1), whole.centre, whole.width};
    if (rows > 1) {
        box.begin += unfilled(whole.first_power);
        box.end -= unfilled(whole.last_power);
    }
    box.snr = whole.power / (whole.noise / whole.cells * box.width * (box.end - box.begin));
    return box;
}

void burst_tracker::drain() { settle_before(d_rows + 3 * settling_rows + 1); }

std::vector<burst_box> burst_tracker::take_bursts() { return std::exchange(d_bursts, {}); }

int64_t burst_tracker::first_undecided_row() const
{
    int64_t first = d_rows;
    for (const track& each : d_tracks)
        first = each.is_reported ? first : std::min(first, each.first_row);
    return first;
}

} // namespace gr::gpudsp
