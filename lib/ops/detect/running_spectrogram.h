#pragma once

#include "core/support.h"
#include "ops/detect/power_envelope.h"
#include "ops/measure/spectrometer.h"

namespace gr::gpudsp {

/// Turns any stretches of a stream into rows of power. It has a queue of its own, and two buffers,
/// so that it can compute the next rows while the last are searched.
class running_spectrogram {
public:
    /// A row is the mean of this many Hann frames, each overlapping half of the last.
    static constexpr int64_t frames_in_row = 4;

    /// The envelope's slots in the step from one row to the next.
    static constexpr int64_t slots_in_row = 16;

    /// At most `max_rows` may wait. The envelope is kept for `envelope_rows`.
    running_spectrogram(const op& owner, int64_t bins, int64_t max_rows, int64_t envelope_rows)
        : d_spectrometer(spectrometer_op::make(
              {bins, frames_in_row, periodic_hann(bins), 1, bins / 2, "cf32", "mean", false},
              owner.device().name())),
          d_bins(bins), d_hop(bins / 2),
          d_envelope(owner.device(), frames_in_row * d_hop / slots_in_row,
                     envelope_rows * slots_in_row)
    {
        d_unframed.reserve(owner.device(), d_hop);
        d_rows.reserve(owner.device(), max_rows * bins);
        d_taken_rows.reserve(owner.device(), max_rows * bins);
    }

    gpudsp::queue& queue() const { return d_spectrometer->queue(); }
    int64_t rows_waiting() const { return d_rows_waiting; }
    const power_envelope& envelope() const { return d_envelope; }
    /// Downloads the first `rows` that wait.
    std::vector<float> peek(int64_t rows) const { return d_rows.read(queue(), rows * d_bins); }

    void restart()
    {
        d_spectrometer->restart();
        d_envelope.restart();
        d_unframed_count = d_rows_waiting = 0;
    }

    /// The spectrometer takes whole hops, so the rest waits.
    void add(const cf32* in, int64_t count)
    {
        const int64_t filling = d_unframed_count ? std::min(count, d_hop - d_unframed_count) : 0;
        const int64_t whole = (count - filling) / d_hop * d_hop, rest = count - filling - whole;
        queue().copy(d_unframed.get() + d_unframed_count, in, filling * sizeof(cf32));
        transform(d_unframed.get(), d_unframed_count + filling == d_hop ? d_hop : 0);
        transform(in + filling, whole);
        queue().copy(d_unframed.get(), in + filling + whole, rest * sizeof(cf32));
        d_unframed_count = (d_unframed_count + count) % d_hop;
    }

    /// Gives `reader` all the rows that wait, of which those after the first `rows` wait on. It
    /// must have finished with those of the last call.
    const float* take(int64_t rows, gpudsp::queue& reader)
    {
        reader.wait_for(*queue().record());
        std::swap(d_rows, d_taken_rows);
        d_rows_waiting -= rows;
        queue().copy(d_rows.get(), d_taken_rows.get() + rows * d_bins,
                     d_rows_waiting * d_bins * sizeof(float));
        return d_taken_rows.get();
    }

private:
    /// Unlike the symmetric window, it keeps a constant input within three bins.
    static std::vector<float> periodic_hann(int64_t length)
    {
        std::vector<float> window(length);
        for (int64_t n = 0; n < length; n++)
            window[n] = float(1 - std::cos(2 * pi * double(n) / double(length)));
        return window;
    }

    void transform(const cf32* samples, int64_t count)
    {
        d_rows_waiting +=
            d_spectrometer->run({samples}, {d_rows.get() + d_rows_waiting * d_bins}, count)
                .produced[0];
        d_envelope.add(queue(), samples, count); // second, when the samples are in the cache
    }

    std::unique_ptr<spectrometer_op> d_spectrometer;
    int64_t d_bins, d_hop, d_unframed_count = 0, d_rows_waiting = 0;
    power_envelope d_envelope;
    device_array<cf32> d_unframed;
    device_array<float> d_rows, d_taken_rows;
};

} // namespace gr::gpudsp
