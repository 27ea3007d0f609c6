#pragma once

#include "ops/detect/burst_track.h"

#include <vector>

namespace gr::gpudsp {

/// Says which tracks are one transmission, and which are only a receiver's echo of another.
struct track_rules {
    int64_t bins;
    int64_t max_rows;                  ///< of a burst
    double min_gap_rows, max_gap_rows; ///< between two pulses of a burst, whatever its width
    double threshold = 1;              ///< a loud cell's power over its floor
    bool is_real = false;              ///< whether the samples are

    /// The bins between the two bands, around the band's edge if that is shorter; below 0 if they
    /// overlap.
    double bins_between(const cell_sums& a, const cell_sums& b) const;
    /// The longest pause within a transmission of this width, which may have paused before.
    double gap_rows(double width, bool is_pulsed) const;
    /// How long the next pulse of the track may take to begin.
    int64_t rows_to_wait(const burst_track& any) const;

    /// Whether its cells are on average within 3 dB of the threshold, so that it may flicker.
    bool is_marginal(const cell_sums& any) const;
    /// Whether it has been clearly on for long enough to know its spectrum.
    bool is_established(const burst_track& any) const;
    /// Whether a row's signal is kept from a track that it overlaps, since one of them is clearly
    /// narrow, and the other far wider, as a click or a swell of the noise is.
    bool is_another_kind(const cell_sums& added, const burst_track& track) const;
    /// Whether `click` is the first or the last row of `other`, which switching has spread wide.
    bool is_edge_of(const burst_track& click, const burst_track& other) const;
    /// Whether two that overlap in time are one signal, as the tones of FSK are.
    bool are_parts_of_one(const burst_track& a, const burst_track& b) const;
    /// The same for whole trains of pulses, which must overlap in frequency or surely trade power.
    bool are_tones_of_one(const burst_track& a, const burst_track& b) const;
    /// Whether `later` is the next pulse of `earlier`.
    bool resumes(const burst_track& later, const burst_track& earlier) const;
    /// Whether it is a side lobe, a click, an image or a harmonic of one of the others.
    bool is_distortion(const burst_track& weak, const std::vector<burst_track>& others) const;

private:
    bool could_be_one(const burst_track& a, const burst_track& b) const;
    double miss_of_harmonic(const burst_track& weak, const burst_track& strong, int order) const;
    bool is_near_a_product_of(const burst_track& weak, const burst_track& strong) const;
    bool is_clipping_harmonic_of(const burst_track& weak, const burst_track& strong,
                                 int order) const;
    bool clips(const burst_track& strong, const std::vector<burst_track>& others) const;
    bool has_stronger_neighbour(const burst_track& weak,
                                const std::vector<burst_track>& others) const;
    bool is_distortion_of(const burst_track& weak, const burst_track& strong,
                          const std::vector<burst_track>& others) const;
};

// These run for every loud row, which at a GPU's rates limits the speed.

inline double track_rules::bins_between(const cell_sums& a, const cell_sums& b) const
{
    const double apart = std::abs(a.centre - b.centre);
    return std::min(apart, std::abs(double(bins) - apart)) - (a.width + b.width) / 2;
}

inline bool track_rules::is_marginal(const cell_sums& any) const
{
    return any.power < 2 * threshold * any.noise;
}

inline bool track_rules::is_established(const burst_track& any) const
{
    return !any.is_broken() && !is_marginal(any);
}

inline bool track_rules::is_another_kind(const cell_sums& added, const burst_track& track) const
{
    if (is_far_wider(added.width, track.row_width()))
        return !track.is_click() && !is_marginal(track);
    return is_far_wider(track.row_width(), added.width) && !is_marginal(added);
}

} // namespace gr::gpudsp
