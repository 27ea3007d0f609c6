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
/// A burst at the threshold may be lost for this many rows.
constexpr int64_t fading_rows = 16;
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

void burst_tracker::mass::move_by(double bins)
{
    second_moment += bins * (2 * moment + bins * power);
    moment += bins * power;
    centre += bins;
}

bool burst_tracker::track::flickers() const { return double(loud_rows) < 0.8 * double(rows()); }

bool burst_tracker::track::is_click() const { return rows() <= 2 * same_edge; }

bool burst_tracker::track::shares_edges_with(const track& other) const
{
    return std::abs(first_row - other.first_row) <= same_edge &&
           std::abs(last_row - other.last_row) <= same_edge;
}

int64_t burst_tracker::track::last_row_to_wait() const
{
    return last_row + (may_go_on ? fading_rows : settling_rows);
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
    powers.add(other.powers);
    may_go_on = false;
}

void burst_tracker::track::end_row(int64_t row)
{
    const double added = std::exchange(row_power, 0);
    if (added == 0)
        return;
    loud_rows++;
    powers.add(row, float(added));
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
    track* joined = nullptr;
    bool is_tail = false;
    for (size_t index = 0; index < d_tracks.size(); index++) {
        track& each = d_tracks[index];
        if (!touches(each))
            continue;
        each.last_row = row;
        const bool drowns_it = added.peak > unlike * each.peak && row - each.first_row > same_edge;
        if (gap_between(added, each) > bin_gap || drowns_it)
            continue;
        if (each.peak > unlike * added.peak) {
            is_tail = true;
            continue;
        }
        if (!joined) {
            joined = &each;
            joined->merge(whole);
            continue;
        }
        joined->merge(each);
        each = d_tracks.back();
        d_tracks.pop_back();
        index--;
    }
    if (!joined && !is_tail)
        d_tracks.push_back(whole);
}

double burst_tracker::gap_between(const mass& a, const mass& b) const
{
    const double apart = std::abs(a.centre - b.centre);
    return std::min(apart, std::abs(double(d_bins) - apart)) - (a.width + b.width) / 2;
}

bool burst_tracker::is_marginal(const track& any) const
{
    constexpr double clear = 2;
    return any.power < clear * d_threshold * any.noise;
}

/// The tones of FSK begin and end together, or take turns. What one gains, the other loses.
bool burst_tracker::are_parts_of_one(const track& a, const track& b) const
{
    constexpr double alike = 16, widest_gap = 24, widest_tone = 3;
    const double gap = gap_between(a, b);
    const int64_t first = std::max(a.first_row, b.first_row),
                  last = std::min(a.last_row, b.last_row), overlap = last - first + 1;
    if (overlap < 0 || gap > double(d_bins) / 4 ||
        std::max(a.peak, b.peak) > alike * std::min(a.peak, b.peak) ||
        std::max(a.last_row, b.last_row) - std::min(a.first_row, b.first_row) >= d_longest)
        return false;
    if (gap <= bin_gap)
        return true;
    const auto [rows, correlation] = a.powers.compare(b.powers, first + 1, last - 1);
    // By Fisher's transform, in standard deviations of what unrelated signals give.
    const auto trade_power = [rows = rows, correlation = correlation](double sureness) {
        return rows > 4 && correlation < -std::tanh(sureness / std::sqrt(double(rows - 3)));
    };
    if (gap > std::min(widest_gap, double(d_bins) / 8))
        return trade_power(a.shares_edges_with(b) ? 4 : 4.5);
    const auto stands_alone = [&](const track& each) {
        return each.width > widest_tone && !each.flickers() && !each.is_click() &&
               !is_marginal(each);
    };
    if (stands_alone(a) && stands_alone(b))
        return a.shares_edges_with(b) ? rows <= 4 || trade_power(2) : trade_power(3);
    return a.shares_edges_with(b) || overlap <= same_edge || a.flickers() || b.flickers() ||
           trade_power(3);
}

bool burst_tracker::resumes(const track& later, const track& earlier) const
{
    const auto is_broken = [](const track& each) { return each.flickers() || each.is_click(); };
    return is_marginal(later) && (is_broken(earlier) || is_broken(later)) &&
           gap_between(later, earlier) <= bin_gap && later.last_row - earlier.first_row < d_longest;
}

/// A receiver's mirror image and its offset at 0 Hz count too.
bool burst_tracker::is_harmonic_of(const track& weak, const track& strong) const
{
    const double middle = double(d_bins) / 2;
    for (const int order : {0, -1, 2, -2, 3, -3, 5, -7}) {
        const double miss =
            std::remainder(weak.centre - middle - order * (strong.centre - middle), double(d_bins));
        if (std::abs(miss) < (weak.width + std::abs(order) * strong.width) / 2 + bin_gap)
            return true;
    }
    return false;
}

/// Side lobes stand in a line, each next to a stronger one.
bool burst_tracker::has_stronger_neighbour(const track& weak) const
{
    return std::any_of(d_tracks.begin(), d_tracks.end(), [&](const track& other) {
        return other.power > weak.power && other.first_row <= weak.first_row + same_edge &&
               other.last_row + same_edge >= weak.last_strong_row &&
               gap_between(weak, other) < 2 * std::max(weak.width, other.width) + bin_gap;
    });
}

bool burst_tracker::is_distortion_of(const track& weak, const track& strong) const
{
    constexpr double weaker = 4, side_lobe = 6, skirt_widths = 3;
    const bool marginal = is_marginal(weak), is_broken = weak.is_click() || weak.flickers();
    const int64_t slack = marginal && weak.is_click() ? 2 * settling_rows : same_edge;
    if (weak.peak * weaker >= strong.peak || weak.first_row < strong.first_row - same_edge ||
        weak.last_strong_row > strong.last_row + slack)
        return false;
    const double gap = gap_between(weak, strong);
    const bool with_start = weak.first_row <= strong.first_row + same_edge,
               with_end = weak.last_row >= strong.last_row - same_edge;
    if (weak.peak * far_weaker <= strong.peak &&
        (gap < skirt_widths * strong.width || (marginal && is_broken) ||
         (weak.is_click() && (with_start || with_end)) ||
         ((is_broken || (with_start && with_end)) && is_harmonic_of(weak, strong))))
        return true;
    if (marginal && is_broken && gap < strong.width)
        return true;
    // The spectrum of square symbols falls with the square of the distance.
    const double widths = 1 + std::max(gap, 0.0) / strong.width;
    return weak.peak * std::max(side_lobe, widths * widths) < strong.peak &&
           (marginal || is_broken || (with_start && with_end)) &&
           ((marginal && is_broken) || has_stronger_neighbour(weak));
}

/// The track has been taken from the list. It joins another, or goes back.
void burst_tracker::judge(track judged)
{
    const bool is_distortion =
        !judged.may_go_on && std::any_of(d_tracks.begin(), d_tracks.end(), [&](const track& other) {
            return is_distortion_of(judged, other);
        });
    if (is_distortion && judged.is_click())
        return;
    if (!is_distortion) {
        const auto other_part =
            std::find_if(d_tracks.begin(), d_tracks.end(), [&](const track& other) {
                return !other.is_reported && (judged.may_go_on ? resumes(other, judged)
                                                               : are_parts_of_one(judged, other));
            });
        if (other_part != d_tracks.end()) {
            const auto bins = double(d_bins);
            judged.move_by(bins * std::round((other_part->centre - judged.centre) / bins));
            other_part->merge(judged);
            return;
        }
        judged.may_go_on = !judged.may_go_on && is_marginal(judged);
        if (!judged.may_go_on)
            d_bursts.push_back(box_of(judged));
    }
    judged.is_reported = !judged.may_go_on;
    d_tracks.push_back(judged);
}

void burst_tracker::settle_before(int64_t row)
{
    const auto order = [](const track& each) {
        return std::tuple(each.is_reported, each.last_row_to_wait(), each.peak);
    };
    while (!d_tracks.empty()) {
        const auto oldest =
            std::min_element(d_tracks.begin(), d_tracks.end(),
                             [&](const track& a, const track& b) { return order(a) < order(b); });
        if (oldest->is_reported || oldest->last_row_to_wait() >= row)
            break;
        const track judged = *oldest;
        d_tracks.erase(oldest);
        judge(judged);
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
    const auto bins = double(d_bins);
    burst_box box{double(whole.first_row), double(last + 1),
                  whole.centre - bins * std::floor(whole.centre / bins), whole.width};
    if (rows > 1) {
        box.begin += unfilled(whole.first_power);
        box.end -= unfilled(whole.last_power);
    }
    box.snr = whole.power / (whole.noise / whole.cells * box.width * (box.end - box.begin));
    return box;
}

void burst_tracker::drain() { settle_before(d_rows + fading_rows + 1); }

std::vector<burst_box> burst_tracker::take_bursts() { return std::exchange(d_bursts, {}); }

int64_t burst_tracker::first_undecided_row() const
{
    int64_t first = d_rows;
    for (const track& each : d_tracks)
        first = each.is_reported ? first : std::min(first, each.first_row);
    return first;
}

} // namespace gr::gpudsp
