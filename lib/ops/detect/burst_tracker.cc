#include "ops/detect/burst_tracker.h"

#include <numeric>
#include <tuple>
#include <utility>

namespace gr::gpudsp {

namespace {

using stage = burst_track::stage;

/// Runs with peaks under this level are a signal's skirts and splatter, which would count for too
/// much in its width. It is 0 if such runs hold so much power that they are the signal.
float skirt_level(const loud_run* begin, const loud_run* end)
{
    // Clipping spreads up to a tenth of a signal's power, and a pulse code half of it.
    constexpr float faint = 1.f / 30, max_share = 0.2f;
    float peak = 0, power = 0, faint_power = 0;
    for (const loud_run* each = begin; each != end; each++)
        peak = std::max(peak, each->peak);
    for (const loud_run* each = begin; each != end; each++) {
        power += each->power;
        faint_power += each->peak < faint * peak ? each->power : 0;
    }
    return faint_power <= max_share * power ? faint * peak : 0;
}

/// Most rows have one run or two, for which std::sort takes longer to set up than to sort.
void sort_by_bin(loud_run* begin, loud_run* end)
{
    if (end - begin > 2)
        std::sort(begin, end,
                  [](const loud_run& a, const loud_run& b) { return a.first_bin < b.first_bin; });
    else if (begin->first_bin > end[-1].first_bin)
        std::swap(*begin, end[-1]);
}

} // namespace

void burst_tracker::add(const std::vector<loud_run>& runs, int64_t rows)
{
    std::vector<uint32_t> places(runs.empty() ? 0 : rows + 1); // a counting sort by row
    for (const loud_run& each : runs)
        places[each.row + 1]++;
    std::partial_sum(places.begin(), places.end(), places.begin());
    std::vector<loud_run>& sorted = d_sorted;
    sorted.resize(runs.size());
    for (const loud_run& each : runs)
        sorted[places[each.row]++] = each;

    for (loud_run *next = sorted.data(), *const end = next + sorted.size(); next != end;) {
        const int64_t row = d_rows + next->row;
        loud_run* const row_end = sorted.data() + places[next->row];
        sort_by_bin(next, row_end);
        settle_before(row);
        if (is_one_wide_signal(next, row_end))
            add_signal(std::exchange(next, row_end), row_end);
        while (next != row_end) {
            const loud_run* const first = next++;
            while (next != row_end &&
                   next->first_bin < next[-1].first_bin + next[-1].bins + bin_gap)
                next++;
            add_signals(first, next);
        }
        add_spans(row);
    }
    d_rows += rows;
    settle_before(d_rows);
}

/// The skirts of strong signals touch, so runs that do are parted at each deep valley.
void burst_tracker::add_signals(const loud_run* begin, const loud_run* end)
{
    const loud_run* valley = begin;
    float peak = begin->peak, bottom = peak;
    for (const loud_run* each = begin + 1; each != end; each++) {
        if (const float lowest = std::min(each->before, each->peak); lowest < bottom) {
            valley = each;
            bottom = lowest;
        }
        if (bottom * deep_valley::to_higher < std::max(peak, each->peak) &&
            bottom * deep_valley::to_lower < std::min(peak, each->peak)) {
            add_signal(std::exchange(begin, valley), valley);
            peak = bottom = each->peak;
        } else if (each->peak > peak) {
            peak = bottom = each->peak;
        }
    }
    add_signal(begin, end);
}

/// A short wide pulse has a ragged spectrum, whose valleys part nothing. It is told from a narrow
/// signal's splatter by the power that lies all across the band.
bool burst_tracker::is_one_wide_signal(const loud_run* begin, const loud_run* end) const
{
    const int64_t max_hole = rules.bins / 4;
    if (begin->first_bin + rules.bins - end[-1].first_bin - end[-1].bins > max_hole)
        return false;
    for (const loud_run* each = begin + 1; each != end; each++)
        if (each->first_bin - each[-1].first_bin - each[-1].bins > max_hole)
            return false;
    cell_sums all;
    for (const loud_run* each = begin; each != end; each++)
        all.add({each->power, 0, 0, each->noise});
    return end - begin >= rules.bins / 32 + 2 &&
           (rules.is_marginal(all) || skirt_level(begin, end) == 0);
}

void burst_tracker::add_signal(const loud_run* begin, const loud_run* end)
{
    const float skirts = skirt_level(begin, end);
    span& joined = d_spans.emplace_back();
    joined.first_bin = begin->first_bin;
    joined.last_bin = end[-1].first_bin + end[-1].bins - 1;
    for (const loud_run* each = begin; each != end; each++)
        if (const double from = each->first_bin, power = each->power; each->peak >= skirts)
            joined.add({power, each->moment + from * power,
                        each->second_moment + from * (2 * each->moment + from * power), each->noise,
                        double(each->bins), each->peak, from + each->peak_place});
    joined.measure();
}

void burst_tracker::add_spans(int64_t row)
{
    for (burst_track& each : d_tracks)
        each.goes_on = each.state == stage::growing && rules.is_established(each) &&
                       std::any_of(d_spans.begin(), d_spans.end(),
                                   [&](const span& any) { return any.covers(each.last_centre); });
    for (const span& each : d_spans)
        add_span(each, row);
    d_spans.clear();
    for (burst_track& each : d_tracks)
        each.end_row(row);
}

bool burst_tracker::touches(const span& added, const burst_track& track, int64_t row) const
{
    if (track.state != stage::growing || row - track.last_row > row_gap + 1 ||
        row - track.first_row >= rules.max_rows)
        return false;
    const double reach = track.width / 2 + bin_gap;
    return track.centre + reach >= added.first_bin && track.centre - reach <= added.last_bin;
}

void burst_tracker::add_span(const span& added, int64_t row)
{
    bool is_tail = false;
    d_takers.clear();
    for (burst_track& each : d_tracks) {
        if (!touches(added, each, row))
            continue;
        // A burst's edges splatter across others. Those go on, and get none of its power.
        each.last_row = row;
        const bool drowns_it = added.peak > unlike * each.peak && row - each.first_row > same_edge;
        const bool is_beside =
            each.goes_on && !added.covers(each.last_centre) && !rules.is_marginal(added);
        if (rules.bins_between(added, each) > bin_gap || drowns_it || is_beside ||
            rules.is_another_kind(added, each))
            continue;
        if (each.peak > unlike * added.peak)
            is_tail = true;
        else
            d_takers.push_back(&each);
    }
    if (d_takers.empty()) {
        if (is_tail)
            return;
        d_takers.push_back(&d_tracks.emplace_back(burst_track{{}, row, row, row - 1}));
    }
    if (d_takers.size() > 1) {
        if (share_among_takers(added))
            return;
        merge_takers();
    }
    burst_track& taker = *d_takers.front();
    taker.add_row(added, row);
    if (!taker.goes_on || !rules.is_marginal(added))
        taker.last_centre = added.centre;
}

/// Noise fills the valley between two neighbours now and then, and that must not join them for
/// good. Returns false unless two of the takers go on by themselves.
bool burst_tracker::share_among_takers(const span& added)
{
    const auto usual = [](const burst_track* each) {
        return each->goes_on ? each->power / double(each->loud_rows) : 0;
    };
    double sum = 0;
    int sharers = 0;
    for (const burst_track* each : d_takers) {
        sum += usual(each);
        sharers += each->goes_on;
    }
    if (sharers < 2)
        return false;
    for (burst_track* each : d_takers)
        each->grow_by(added.power * usual(each) / sum);
    return true;
}

/// Leaves one taker.
void burst_tracker::merge_takers()
{
    // The splatter around a signal stays a track of its own, which is left out in the end.
    const double width = (*std::max_element(d_takers.begin(), d_takers.end(), [](auto* a, auto* b) {
                             return a->peak < b->peak;
                         }))->row_width();
    const auto is_splatter = [&](const burst_track* each) {
        return is_far_wider(each->row_width(), width);
    };
    d_takers.erase(std::remove_if(d_takers.begin(), d_takers.end(), is_splatter), d_takers.end());
    burst_track& joined = *d_takers.front();
    for (; d_takers.size() > 1; d_takers.pop_back()) {
        joined.merge(*d_takers.back());
        *d_takers.back() = d_tracks.back();
        d_tracks.pop_back();
    }
}

/// Takes the tracks in the order of their deadlines, and the weaker of two first.
void burst_tracker::settle_before(int64_t row)
{
    const auto order = [](const burst_track& each) {
        return std::tuple(each.deadline(), each.state, each.peak);
    };
    const auto is_due = [&](const burst_track& each) { return each.deadline() < row; };
    while (std::any_of(d_tracks.begin(), d_tracks.end(), is_due)) {
        const auto due = std::min_element(
            d_tracks.begin(), d_tracks.end(),
            [&](const burst_track& a, const burst_track& b) { return order(a) < order(b); });
        const burst_track taken = *due;
        d_tracks.erase(due);
        if (taken.state == stage::growing)
            end_pulse(taken);
        else if (taken.state == stage::waiting)
            end_wait(taken);
    }
}

void burst_tracker::end_pulse(burst_track ended)
{
    ended.waits_until = ended.deadline();
    for (burst_track& other : d_tracks)
        if (other.state == stage::growing && rules.is_edge_of(ended, other)) {
            ended.take_shape_of(other);
            other.merge(ended);
            return;
        }
    if (rules.is_distortion(ended, d_tracks)) {
        if (!ended.is_click())
            close(ended);
        return;
    }
    for (burst_track& other : d_tracks)
        if (other.state == stage::growing && rules.are_parts_of_one(ended, other)) {
            line_up(ended, other);
            other.merge(ended);
            return;
        }
    for (auto other = d_tracks.begin(); other != d_tracks.end();)
        if (other->state == stage::waiting && rules.resumes(ended, *other)) {
            line_up(*other, ended);
            ended.join(*other);
            other = d_tracks.erase(other);
        } else {
            ++other;
        }
    ended.state = stage::waiting;
    ended.waits_until = std::max(ended.waits_until, ended.last_row + rules.rows_to_wait(ended) + 1);
    d_tracks.push_back(ended);
}

void burst_tracker::end_wait(burst_track waited)
{
    for (const burst_track& other : d_tracks)
        if (other.state == stage::growing && rules.resumes(other, waited)) {
            waited.waits_until = other.deadline();
            d_tracks.push_back(waited);
            return;
        }
    if (rules.is_distortion(waited, d_tracks))
        return close(waited);
    for (burst_track& other : d_tracks)
        if (other.state != stage::closed && rules.are_tones_of_one(waited, other)) {
            line_up(waited, other);
            other.merge(waited);
            return;
        }
    d_bursts.push_back(box_of(waited));
    close(waited);
}

/// It is kept until the weak tracks that ended with it have been judged.
void burst_tracker::close(burst_track done)
{
    done.state = stage::closed;
    done.waits_until += 2 * settling_rows + int64_t(rules.gap_rows(1, true));
    d_tracks.push_back(done);
}

/// Two parts of a signal may lie on either side of the band's edge. A lesser part that is far wider
/// is splatter, and must not widen the whole.
void burst_tracker::line_up(burst_track& moved, burst_track& other) const
{
    const auto bins = double(rules.bins);
    moved.move_by(bins * std::round((other.centre - moved.centre) / bins));
    burst_track &wide = moved.width > other.width ? moved : other,
                &narrow = moved.width > other.width ? other : moved;
    if (is_far_wider(wide.row_width(), narrow.row_width()) &&
        (wide.peak < narrow.peak || wide.power < narrow.power))
        wide.take_shape_of(narrow);
}

burst_box burst_tracker::box_of(const burst_track& whole) const
{
    const int64_t last = whole.last_strong_row; // a transmitter's carrier may linger
    const int64_t rows = last - whole.first_row + 1;
    // The first and the last row have power for the part of them that the burst fills.
    const double inside = whole.power - whole.first_power - whole.last_power;
    const double usual = rows > 2 && inside > 0 ? inside / double(rows - 2) : whole.strongest_row;
    // That part is known to a tenth of a row, and a cut had better be too long than too short.
    constexpr double margin = 0.05;
    const auto unfilled = [&](double power) { return std::max(1 - margin - power / usual, 0.0); };
    const double low = std::min(whole.centre - whole.width / 2, whole.peak_bin - 0.5),
                 high = std::max(whole.centre + whole.width / 2, whole.peak_bin + 0.5);
    const auto bins = double(rules.bins);
    const double centre = (low + high) / 2;
    burst_box box{double(whole.first_row), double(last + 1),
                  centre - bins * std::floor(centre / bins), high - low};
    box.is_pulsed = whole.is_pulsed();
    if (rows > 1 && !box.is_pulsed) {
        box.begin += unfilled(whole.first_power);
        box.end -= unfilled(whole.last_power);
    }
    box.power = whole.power / (box.is_pulsed ? double(whole.loud_rows) : box.end - box.begin);
    box.energy = whole.power;
    box.noise = whole.noise / whole.cells;
    return box;
}

void burst_tracker::drain() { settle_before(INT64_MAX); }

std::vector<burst_box> burst_tracker::take_bursts() { return std::exchange(d_bursts, {}); }

int64_t burst_tracker::first_undecided_row() const
{
    int64_t first = d_rows;
    for (const burst_track& each : d_tracks)
        first = each.state == stage::closed ? first : std::min(first, each.first_row);
    return first;
}

} // namespace gr::gpudsp
