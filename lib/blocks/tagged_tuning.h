#pragma once

// What rx_rate and rx_freq tags say of the stream at a block, which may lie behind decimators and
// tuners. Call these from the block's own thread while it works. `source_id` is the tag's srcid.

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// The items at `reader`'s first input for each sample at the tag's maker; empty while unknown.
GPUDSP_API std::optional<double> rate_ratio_at(const block& reader, const pmt::pmt_t& source_id);

/// How far the band has been moved on its way to `reader`, in Hz.
struct band_shift {
    double by_tuners;                ///< the translating filters' present frequencies
    std::optional<double> by_others; ///< empty behind a mixer, or a block that may be one
};

/// `item_rate` is that of `reader`'s first input.
GPUDSP_API band_shift band_shift_at(const block& reader, const pmt::pmt_t& source_id,
                                    double item_rate);

} // namespace gr::gpudsp
