#pragma once

// What is known of a signal so far. Times are in rows of the spectrogram, and frequencies in bins.

#include "ops/detect/recent_powers.h"

#include <cstdint>
#include <utility>

namespace gr::gpudsp {

/// A weak burst flickers, so it may miss this many rows and bins.
constexpr int64_t row_gap = 2, bin_gap = 2;
/// An edge shows in up to two rows, so two edges this many rows apart count as one.
constexpr int64_t same_edge = 2;
/// A track is judged once all that could end with it have ended.
constexpr int64_t settling_rows = row_gap + same_edge + 1;
/// 25 dB, about where cheap receivers' images and key clicks begin: what is so much weaker than a
/// burst may be its skirt, its tail or its distortion.
constexpr double far_weaker = 300;
/// 20 dB: one signal's peaks vary by less from row to row.
constexpr double unlike = 100;

/// Sums over loud cells, of their power above the floor.
struct cell_sums {
    double power = 0, moment = 0, second_moment = 0, noise = 0, cells = 0;
    double peak = 0, peak_bin = 0; ///< the strongest cell
    /// As of the last measure(). The width is that of a flat band with the same spread.
    double centre = 0, width = 0;

    void add(const cell_sums& other);
    void measure();
    void move_by(double bins);
};

/// A short pulse is up to three times as wide in the rows of its edges as between them.
inline bool is_far_wider(double width, double than) { return width > 4 * (than + 1); }

struct burst_track : cell_sums {
    enum class stage {
        growing, ///< it takes the loud cells that touch it
        waiting, ///< for another pulse of the same transmission
        closed,  ///< reported or left out, and kept only to judge others by
    };

    int64_t first_row, last_row, last_strong_row, loud_rows = 0;
    int64_t pulses = 1;
    double first_power = 0, last_power = 0, strongest_row = 0;
    double row_widths = 0;  ///< the sum of each row's width times its power
    double row_power = 0;   ///< of the row being added
    double last_centre = 0; ///< in its latest row
    bool goes_on = false;   ///< it is established, and the row being added is loud at `last_centre`
    recent_powers powers = {};
    stage state = stage::growing;
    int64_t waits_until = 0;

    int64_t rows() const { return last_row - first_row + 1; }
    /// Unlike `width`, it does not grow as a signal sweeps or hops.
    double row_width() const { return row_widths / power; }
    bool flickers() const;
    bool is_click() const { return rows() <= 2 * same_edge; }
    bool is_pulsed() const { return pulses > 1 || flickers(); }
    bool is_broken() const { return is_click() || flickers(); }
    bool shares_edges_with(const burst_track& other) const;
    /// The last row before it is judged again, or forgotten.
    int64_t deadline() const
    {
        return state == stage::growing ? last_row + settling_rows : waits_until;
    }

    /// Takes in what it overlaps in time.
    void merge(const burst_track& other);
    /// Takes in an earlier or a later pulse.
    void join(const burst_track& other);
    void add_row(const cell_sums& added, int64_t row);
    /// Adds power to the row being added, with the spectrum that it has had so far.
    void grow_by(double added);
    void end_row(int64_t row);
    /// Keeps its power and its times, and takes the other's spectrum.
    void take_shape_of(const burst_track& other);
};

// These run for every loud row, which at a GPU's rates limits the speed.

inline void cell_sums::add(const cell_sums& other)
{
    power += other.power;
    moment += other.moment;
    second_moment += other.second_moment;
    noise += other.noise;
    cells += other.cells;
    peak_bin = other.peak > peak ? other.peak_bin : peak_bin;
    peak = std::max(peak, other.peak);
}

inline void cell_sums::measure()
{
    // A flat band of width w has the variance w^2 / 12, and the window adds its own.
    constexpr double hann_variance = 1.0 / 3;
    centre = moment / power;
    width =
        std::sqrt(std::max(12 * (second_moment / power - centre * centre - hann_variance), 1.0));
}

inline bool burst_track::flickers() const
{
    constexpr double steady = 0.8; // of its rows; a signal 3 dB over the threshold misses fewer
    return double(loud_rows) < steady * double(rows());
}

inline void burst_track::add_row(const cell_sums& added, int64_t row)
{
    add(added);
    measure();
    last_row = row;
    row_widths += added.power * added.width;
    row_power += added.power;
}

inline void burst_track::end_row(int64_t row)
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

} // namespace gr::gpudsp
