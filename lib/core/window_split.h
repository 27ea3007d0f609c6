#pragma once

#include "base/scalar.h"

namespace gr::gpudsp {

struct row_range {
    int64_t begin, end;
};

/// A call's rows, cut into segments at the ends of windows, and those into pieces.
struct window_split {
    int64_t rows, window;
    int64_t filled; ///< rows of the first window that earlier calls brought
    int64_t piece_rows;

    GPUDSP_HD int64_t segments() const { return divide_up(filled + rows, window); }
    GPUDSP_HD int64_t pieces_per_segment() const
    {
        return divide_up(minimum(window, rows), piece_rows);
    }
    GPUDSP_HD int64_t pieces() const { return segments() * pieces_per_segment(); }
    /// May be empty.
    GPUDSP_HD row_range piece(int64_t index) const
    {
        const int64_t each = pieces_per_segment(), segment = each == 1 ? index : index / each;
        const int64_t start = segment * window - filled;
        const int64_t begin = maximum<int64_t>(start, 0) + (index - segment * each) * piece_rows;
        return {begin, minimum(begin + piece_rows, minimum(start + window, rows))};
    }
};

} // namespace gr::gpudsp
