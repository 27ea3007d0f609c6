#pragma once

#include "ops/detect/recent_powers.h"

#include <cstdint>
#include <vector>

namespace gr::gpudsp {

/// Neighbouring cells of one row of a spectrogram, all above their floors.
struct loud_run {
    int row, first_bin, bins;
    /// Of the power above the floors. The moments count bins from `first_bin`.
    float power, moment, second_moment, peak;
    float noise; ///< the sum of the floors
};

/// In rows and bins of the spectrogram.
struct burst_box {
    double begin, end, centre, width;
    double snr; ///< within the width
};

/// Joins runs of loud cells into bursts. Its result does not depend on how the rows are batched.
class burst_tracker {
public:
    /// A burst is cut off after `longest` rows. `threshold` is a loud cell's power over its floor.
    burst_tracker(int64_t bins, int64_t longest, double threshold);

    /// Takes all the runs of the next `rows` rows, which they count from 0.
    void add(const std::vector<loud_run>& runs, int64_t rows);
    /// Ends every burst.
    void drain();
    /// Those that have become final, roughly in the order of their ends.
    std::vector<burst_box> take_bursts();
    /// No burst that is still to be taken begins before this row.
    int64_t first_undecided_row() const;
    int64_t rows() const { return d_rows; }

private:
    /// Sums over cells.
    struct mass {
        double power = 0, moment = 0, second_moment = 0, noise = 0, cells = 0, peak = 0;

        /// As of the last measure(). The width is that of a flat band with the same spread.
        double centre = 0, width = 0;

        void add(const mass& other);
        void measure();
        void move_by(double bins);
    };
    struct span : mass {
        int first_bin, last_bin;
    };
    struct track : mass {
        int64_t first_row, last_row, last_strong_row, loud_rows = 0;
        double first_power = 0, last_power = 0, strongest_row = 0;
        double row_power = 0; ///< of the row being added
        recent_powers powers = {};
        bool is_reported = false; ///< or left out; it is then kept only to judge others by
        bool may_go_on = false;   ///< it is so weak that it waits for more of itself

        int64_t rows() const { return last_row - first_row + 1; }
        bool flickers() const;
        bool is_click() const;
        bool shares_edges_with(const track& other) const;
        int64_t last_row_to_wait() const;
        void merge(const track& other);
        void end_row(int64_t row);
    };

    void add_signals(const loud_run* begin, const loud_run* end);
    void add_signal(const loud_run* begin, const loud_run* end, float peak);
    void add_span(const span& added, int64_t row);
    void settle_before(int64_t row);
    void judge(track judged);
    /// The bins between the two bands, around the band's edge if that is shorter; below 0 if they
    /// overlap.
    double gap_between(const mass& a, const mass& b) const;
    bool is_marginal(const track& any) const;
    bool is_harmonic_of(const track& weak, const track& strong) const;
    bool has_stronger_neighbour(const track& weak) const;
    bool resumes(const track& later, const track& earlier) const;
    bool are_parts_of_one(const track& a, const track& b) const;
    bool is_distortion_of(const track& weak, const track& strong) const;
    burst_box box_of(const track& whole) const;

    int64_t d_bins, d_longest, d_rows = 0;
    double d_threshold;
    std::vector<track> d_tracks;
    std::vector<burst_box> d_bursts;
};

} // namespace gr::gpudsp
