#pragma once

#include "ops/detect/burst_box.h"
#include "ops/detect/loud_run.h"
#include "ops/detect/track_rules.h"

namespace gr::gpudsp {

/// Joins runs of loud cells into bursts. Its result does not depend on how the rows are batched.
class burst_tracker {
public:
    explicit burst_tracker(const track_rules& rules) : rules(rules) {}

    /// Takes all the runs of the next `rows` rows, which they count from 0.
    void add(const std::vector<loud_run>& runs, int64_t rows);
    /// Ends every burst.
    void drain();
    /// Those that have become final, roughly in the order of their ends.
    std::vector<burst_box> take_bursts();
    /// No burst that is still to be taken begins before this row.
    int64_t first_undecided_row() const;
    int64_t rows() const { return d_rows; }

    track_rules rules;

private:
    /// One signal in one row.
    struct span : cell_sums {
        int first_bin, last_bin;

        bool covers(double bin) const { return bin > first_bin - 1 && bin < last_bin + 1; }
    };

    bool is_one_wide_signal(const loud_run* begin, const loud_run* end) const;
    void add_signals(const loud_run* begin, const loud_run* end);
    void add_signal(const loud_run* begin, const loud_run* end);
    void add_spans(int64_t row);
    bool touches(const span& added, const burst_track& track, int64_t row) const;
    void add_span(const span& added, int64_t row);
    bool share_among_takers(const span& added);
    void merge_takers();
    void settle_before(int64_t row);
    void end_pulse(burst_track ended);
    void end_wait(burst_track waited);
    void close(burst_track done);
    void line_up(burst_track& moved, burst_track& other) const;
    burst_box box_of(const burst_track& whole) const;

    int64_t d_rows = 0;
    std::vector<burst_track> d_tracks;
    std::vector<loud_run> d_sorted;
    std::vector<span> d_spans;          ///< of the row being added
    std::vector<burst_track*> d_takers; ///< of the span being added, in the order of `d_tracks`
    std::vector<burst_box> d_bursts;
};

} // namespace gr::gpudsp
