#pragma once

#include <gnuradio/gpudsp/api.h>

#include <cstddef>
#include <vector>

namespace gr::gpudsp {

struct rated_block {
    double ratio;                ///< outputs for each input; 1 for a source
    std::vector<size_t> writers; ///< of its inputs, which come before it in the list
};

/// The items that each block takes on an input, relative to the other blocks that streams join it
/// to. A source counts the items that it gives.
GPUDSP_API std::vector<double> relative_rates(const std::vector<rated_block>& blocks);

} // namespace gr::gpudsp
