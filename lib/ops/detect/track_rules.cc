#include "ops/detect/track_rules.h"

// The ratios here are of power. Those without another reason were chosen on planted PSK, FSK and
// on-off keying, and on captures of 433 MHz sensors, wireless M-Bus, ADS-B, DMR and FT8.

namespace gr::gpudsp {
namespace {

/// A burst at the threshold may be lost for this many rows.
constexpr int64_t fading_rows = 16;
/// Over so many rows, the tones of FSK cannot fail to show that they trade power.
constexpr int64_t telling_rows = 32;
/// A likeness() that unrelated signals pass about once in 2000, since their changes from row to
/// row are not independent.
constexpr double sure = 4;

/// The correlation of the two tracks' powers, in standard deviations of what unrelated signals
/// give, by Fisher's transform. It is 0 if too few rows are known.
double likeness(const burst_track& a, const burst_track& b, int64_t first_row, int64_t last_row)
{
    const auto [rows, correlation] = a.powers.compare(b.powers, first_row, last_row);
    return rows > 4
               ? std::atanh(std::clamp(correlation, -0.9999, 0.9999)) * std::sqrt(double(rows - 3))
               : 0;
}

} // namespace

double track_rules::gap_rows(double width, bool is_pulsed) const
{
    // A pause in seconds times a width in Hz is up to 110 within a sensor's train of pulses, 135
    // between the slots of DMR, and 800 between ADS-B replies that are 1 ms apart.
    const double gap_times_width = is_pulsed ? 200 : 100;
    constexpr double row_times_bin = 2;
    return std::clamp(gap_times_width / (row_times_bin * width), min_gap_rows, max_gap_rows);
}

int64_t track_rules::rows_to_wait(const burst_track& any) const
{
    return std::max(int64_t(gap_rows(any.width, any.is_pulsed())),
                    is_marginal(any) ? fading_rows : 0);
}

bool track_rules::is_edge_of(const burst_track& click, const burst_track& other) const
{
    const bool is_first = std::abs(click.last_row - other.first_row) <= 1,
               is_last = std::abs(click.first_row - other.last_strong_row) <= 1;
    return click.is_click() && (is_first || is_last) && click.width > other.width &&
           click.peak < other.peak && click.peak * unlike > other.peak &&
           std::abs(click.peak_bin - other.centre) < other.width / 2 + bin_gap;
}

bool track_rules::could_be_one(const burst_track& a, const burst_track& b) const
{
    // A receiver's slope and the data's bias leave two tones within 12 dB. The widest shift seen
    // is a car key's, at 0.36 of the band.
    constexpr double alike = 16, max_shift = 0.4;
    return a.first_row <= b.last_row + 1 && b.first_row <= a.last_row + 1 &&
           bins_between(a, b) <= max_shift * double(bins) &&
           std::max(a.peak, b.peak) <= alike * std::min(a.peak, b.peak) &&
           std::max(a.last_row, b.last_row) - std::min(a.first_row, b.first_row) < max_rows;
}

bool track_rules::are_tones_of_one(const burst_track& a, const burst_track& b) const
{
    const int64_t first = std::max(a.first_row, b.first_row),
                  last = std::min(a.last_row, b.last_row);
    return could_be_one(a, b) &&
           (bins_between(a, b) <= 0 || -likeness(a, b, first + 1, last - 1) > sure);
}

bool track_rules::are_parts_of_one(const burst_track& a, const burst_track& b) const
{
    if (!could_be_one(a, b))
        return false;
    const double gap = bins_between(a, b);
    const int64_t first = std::max(a.first_row, b.first_row),
                  last = std::min(a.last_row, b.last_row), overlap = last - first + 1;
    const bool are_established = is_established(a) && is_established(b);
    // The band of a track that has hopped may not yet hold its rarer tone.
    const auto reach = [](const burst_track& any) {
        return is_far_wider(any.width, any.row_width()) ? any.width / 2 : 0;
    };
    if (gap <= std::max({are_established ? 0.0 : bin_gap, reach(a), reach(b)}))
        return true;

    // What one tone gains, the other loses. The less else speaks for FSK, the surer that must be.
    const double trade = -likeness(a, b, first + 1, last - 1);
    const bool share_edges = a.shares_edges_with(b);
    constexpr double near_bins = 24, near_part_of_band = 0.125;
    if (gap > std::min(near_bins, near_part_of_band * double(bins)))
        return trade > (share_edges ? 4 : 4.5);
    if (overlap > telling_rows && !(is_marginal(a) && is_marginal(b)))
        return trade > (share_edges ? 3.5 : 4);
    const auto lasts_through = [&](const burst_track& whole, const burst_track& part) {
        return is_established(whole) && whole.rows() >= telling_rows &&
               whole.first_row <= part.first_row && whole.last_row >= part.last_row;
    };
    constexpr double max_tone_width = 3;
    constexpr int64_t too_short_to_tell = 7;
    if (lasts_through(a, b) || lasts_through(b, a) ||
        (are_established && std::min(a.width, b.width) > max_tone_width))
        return share_edges ? overlap <= too_short_to_tell || trade > 2 : trade > 3;
    const bool take_turns = overlap <= same_edge || a.flickers() || b.flickers();
    return share_edges || take_turns || trade > 3;
}

bool track_rules::resumes(const burst_track& later, const burst_track& earlier) const
{
    if (bins_between(later, earlier) > bin_gap || later.last_row - earlier.first_row >= max_rows)
        return false;
    const int64_t pause = later.first_row - earlier.last_row - 1;
    if (is_marginal(later) && is_marginal(earlier) && (later.is_broken() || earlier.is_broken()) &&
        pause <= fading_rows)
        return true;
    const burst_track& main = later.power > earlier.power ? later : earlier;
    return double(pause) <= gap_rows(main.width, main.is_pulsed()) &&
           std::max(later.peak, earlier.peak) <= unlike * std::min(later.peak, earlier.peak);
}

/// In bins. Real samples show a product on either side of 0 Hz.
double track_rules::miss_of_harmonic(const burst_track& weak, const burst_track& strong,
                                     int order) const
{
    const double middle = double(bins) / 2;
    const auto miss = [&](int by) {
        return std::abs(
            std::remainder(weak.centre - middle - by * (strong.centre - middle), double(bins)));
    };
    return is_real ? std::min(miss(order), miss(-order)) : miss(order);
}

/// A receiver's mirror image and its offset at 0 Hz count too.
bool track_rules::is_near_a_product_of(const burst_track& weak, const burst_track& strong) const
{
    const auto orders = {0, -1, 2, -2, 3, -3, 5, -7};
    return std::any_of(orders.begin(), orders.end(), [&](int order) {
        return miss_of_harmonic(weak, strong, order) <
               (weak.width + std::abs(order) * strong.width) / 2 + bin_gap;
    });
}

/// Clipping I and Q gives the orders -3, 5, -7, 9 and so on, each with at most 1 / order^2 of the
/// power. The first are too strong to be told by their weakness, so they must lie exactly in place.
bool track_rules::is_clipping_harmonic_of(const burst_track& weak, const burst_track& strong,
                                          int order) const
{
    constexpr double power_margin = 2, centre_error = 0.25;
    const double spread = std::abs(order) * (centre_error + (strong.width - 1) / 2);
    return weak.power * order * order < power_margin * strong.power &&
           miss_of_harmonic(weak, strong, order) < weak.row_width() / 2 + 1 + spread;
}

/// Whether its third harmonic is there, within 30 dB. Its higher ones then lie all over the band.
bool track_rules::clips(const burst_track& strong, const std::vector<burst_track>& others) const
{
    constexpr double hard = 1e3;
    return std::any_of(others.begin(), others.end(), [&](const burst_track& other) {
        return other.power * hard > strong.power &&
               other.first_row + same_edge >= strong.first_row &&
               (other.flickers() || other.shares_edges_with(strong)) &&
               bins_between(other, strong) > bin_gap && is_clipping_harmonic_of(other, strong, -3);
    });
}

/// Side lobes stand in a line, each next to a stronger one.
bool track_rules::has_stronger_neighbour(const burst_track& weak,
                                         const std::vector<burst_track>& others) const
{
    return std::any_of(others.begin(), others.end(), [&](const burst_track& other) {
        return other.power > weak.power && other.first_row <= weak.first_row + same_edge &&
               other.last_row + same_edge >= weak.last_strong_row &&
               bins_between(weak, other) < 2 * std::max(weak.width, other.width) + bin_gap;
    });
}

bool track_rules::is_distortion_of(const burst_track& weak, const burst_track& strong,
                                   const std::vector<burst_track>& others) const
{
    constexpr double min_ratio = 4; // two signals within 6 dB are both real
    const bool marginal = is_marginal(weak), broken = weak.is_broken();
    // A transmitter's carrier may linger after its last strong row.
    const int64_t slack = marginal && weak.is_click() ? 2 * settling_rows : same_edge;
    if (weak.peak * min_ratio >= strong.peak || weak.first_row < strong.first_row - same_edge ||
        weak.last_strong_row > strong.last_row + slack)
        return false;
    const double ratio = strong.peak / weak.peak, gap = bins_between(weak, strong);
    const bool with_start = weak.first_row <= strong.first_row + same_edge,
               with_end = weak.last_row >= strong.last_row - same_edge;
    const bool at_an_edge = with_start || with_end;
    const bool could_follow = broken || (with_start && with_end);

    const auto is_product = [&] {
        constexpr double beyond_any_receiver = 1e5; // 50 dB, the range of 8-bit samples
        constexpr double under_fifth = 20;
        return (could_follow && (is_clipping_harmonic_of(weak, strong, -3) ||
                                 is_clipping_harmonic_of(weak, strong, 5) ||
                                 is_clipping_harmonic_of(weak, strong, -7))) ||
               (ratio > under_fifth && (could_follow || marginal) && clips(strong, others)) ||
               (ratio >= far_weaker && could_follow && is_near_a_product_of(weak, strong)) ||
               (ratio > beyond_any_receiver && (broken || at_an_edge));
    };
    const auto is_splatter = [&] {
        // Each pulse of a train that clips lifts the whole band, to 15 dB under its peak.
        constexpr double under_pulses = 10;
        return (weak.is_click() && at_an_edge && (ratio >= far_weaker || gap < 0)) ||
               (ratio >= far_weaker && marginal && broken) ||
               (ratio > under_pulses && strong.is_pulsed() && broken &&
                (marginal || likeness(weak, strong, weak.first_row, weak.last_row) > sure));
    };
    const auto is_skirt = [&] {
        constexpr double skirt_widths = 3, under_shoulder = 30;
        return (ratio >= far_weaker && gap < skirt_widths * strong.width) ||
               (ratio > under_shoulder && gap <= bin_gap) ||
               (marginal && broken && gap < strong.width);
    };
    const auto is_side_lobe = [&] {
        // The first lobe of square symbols is 13 dB down, which noise may lift to 8 dB. The later
        // ones fall with the square of the distance.
        constexpr double first_lobe = 6, near_bins = 8;
        const double widths = 1 + std::max(gap, 0.0) / strong.width;
        return ratio > std::max(first_lobe, widths * widths) &&
               ((marginal && (broken || gap < near_bins)) ||
                ((marginal || could_follow) && has_stronger_neighbour(weak, others)));
    };
    return is_skirt() || is_splatter() || is_product() || is_side_lobe();
}

bool track_rules::is_distortion(const burst_track& weak,
                                const std::vector<burst_track>& others) const
{
    return std::any_of(others.begin(), others.end(), [&](const burst_track& strong) {
        return is_distortion_of(weak, strong, others);
    });
}

} // namespace gr::gpudsp
