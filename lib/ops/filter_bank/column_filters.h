#pragma once

// Seen as rows of `decimation` samples, a decimating filter is a short filter down each column, and
// then a sum across the row. Overlap-save does the short filters, and their forward FFTs serve all
// channels. That leaves about one complex product for each channel and sample, whatever the taps.

#include "core/stream_view.h"
#include "core/support.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {

/// The inverse FFTs' samples, by block and then channel.
struct filtered_samples {
    cf32* samples;
    detail::divider hop;
    int64_t channels, size;

    GPUDSP_HD cf32& at(int64_t output, int64_t channel) const
    {
        const int64_t block = hop.quotient(output), place = size + output - (block + 1) * hop.by();
        return samples[(block * channels + channel) * size + place];
    }
    GPUDSP_HD void operator()(int64_t output, int64_t /*lane*/, int64_t channel, cf32 value) const
    {
        at(output, channel) = value;
    }
};

/// Many decimating filters on one stream. Their owner keeps the stream's history.
class column_filters {
public:
    struct channel_taps {
        device_array<cf32> values;
        int64_t length;
    };
    /// Takes `count` outputs of every channel, from the call's `first` on.
    using reader = std::function<void(int64_t first, int64_t count, const filtered_samples&)>;

    static std::unique_ptr<column_filters> make(const op& owner, int64_t decimation,
                                                int64_t channels);
    virtual ~column_filters() = default;

    /// For taps of up to this length, with their lags. Returns whether all must be set again.
    virtual bool make_room(int64_t longest) = 0;
    /// The taps are delayed by `lag`, and each is turned by `tap_step` more than the last.
    virtual void set_taps(int64_t channel, const channel_taps& taps, int64_t lag,
                          fixed_phase tap_step) = 0;
    /// Finds the outputs of a call of `items` from its `first` on.
    virtual void run(stream_view<cf32> in, int64_t items, int64_t first, const reader& use) = 0;
};

/// The history that column_filters read, and its reach.
inline int64_t whole_rows(int64_t taps, int64_t decimation)
{
    return divide_up(taps, decimation) * decimation;
}

} // namespace gr::gpudsp
