#pragma once

#include "core/stream_view.h"

namespace gr::gpudsp {

/// A stream's overlapping blocks of rows. Row r ends with sample r * columns, the newest that
/// output r depends on.
struct stream_columns {
    stream_view<cf32> in;
    int64_t columns, first_row, hop, rows;

    GPUDSP_HD cf32 at(int64_t block, int64_t column, int64_t place) const
    {
        const int64_t row = first_row + block * hop + place;
        return row < rows ? in[(row - 1) * columns + 1 + column] : cf32{};
    }
};

struct column_spectra_job {
    stream_columns samples;
    const cf32* roots;
    cf32* spectra;   ///< by block, then column
    float* energies; ///< each block adds that of its samples
};

} // namespace gr::gpudsp
