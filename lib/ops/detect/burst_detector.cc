#include "ops/detect/burst_detector.h"

#include "ops/detect/burst_cutter.h"
#include "ops/detect/burst_tracker.h"
#include "ops/detect/first_floors.h"
#include "ops/detect/run_search.h"
#include "ops/detect/running_spectrogram.h"
#include "ops/detect/wide_pulses.h"

namespace gr::gpudsp {
namespace {

/// A longer burst is not looked up in the envelope, which is kept only so far back.
constexpr int64_t max_envelope_rows = 4096;

/// A GPU needs long pieces to be busy. A CPU's should fit its cache, but be as long as the rows
/// ahead, which each search copies.
int64_t samples_in_piece(const device& on, int64_t row_samples)
{
    constexpr int64_t shortest = 1 << 16, usual = 1 << 23, rows_on_a_gpu = 512;
    return on.is_cuda() ? std::clamp(rows_on_a_gpu * row_samples, usual, 2 * usual)
                        : std::clamp(run_search::rows_ahead * row_samples, shortest, usual);
}

class burst_detector final : public burst_detector_op {
public:
    burst_detector(const op_shape& shape, const burst_settings& settings, const std::string& device)
        : burst_detector_op(shape, device, reporting_traits({"bursts", "pdus"})),
          d_settings(settings), d_bins(settings.fft_size), d_hop(d_bins / 2),
          d_row_samples(running_spectrogram::frames_in_row * d_hop),
          d_piece(samples_in_piece(this->device(), d_row_samples)),
          d_max_rows(learning_rows + rows_in_epoch + d_piece / d_row_samples),
          d_spectrogram(*this, d_bins, d_max_rows, 3 * d_max_rows + 2 * max_envelope_rows),
          d_search(*this, d_bins, d_max_rows, epochs_to_rise()), d_tracker(rules()), d_held(*this),
          d_cutter(*this)
    {
        set_threshold(settings.threshold_db);
    }

    int64_t fft_size() const override { return d_bins; }
    void set_threshold(double db) override { d_tracker.rules.threshold = std::pow(10, db / 10); }

private:
    bool finished() const override { return d_has_drained && d_given == d_decided; }

    double rows_in(double seconds) const
    {
        return seconds * d_settings.sample_rate / double(d_row_samples);
    }
    int epochs_to_rise() const
    {
        return int(std::min(std::ceil(rows_in(d_settings.max_duration) / rows_in_epoch) + 1, 1e9));
    }
    track_rules rules() const
    {
        // However narrow a signal is, a longer pause ends its transmission.
        constexpr double max_gap = 0.1;
        const double gap = d_settings.gap;
        // A burst is cut only after the floor has had time to rise, so that no stub of it follows.
        return {d_bins, (int64_t(epochs_to_rise()) + 1) * rows_in_epoch, rows_in(gap),
                rows_in(gap > 0 ? gap : max_gap)};
    }

    void on_restart() override
    {
        d_spectrogram.restart();
        d_tracker = burst_tracker(d_tracker.rules);
        d_held.restart();
        d_taken = d_decided = d_given = d_rows_searched = d_rows_found = 0;
        d_found.clear();
        d_has_floors = d_has_drained = false;
    }

    op_counts work(const op_offer& given) override
    {
        const bool passes_on = !given.outputs.empty(), holds = passes_on || d_settings.cut;
        // Without this limit, a slow reader would make the held samples grow.
        const int64_t items = passes_on ? std::clamp<int64_t>(given.room - (d_decided - d_given), 0,
                                                              given.available[0])
                                        : given.available[0];
        d_spectrogram.queue().wait_for(*queue().record());
        // One piece is transformed while the last is searched, and the one before it tracked.
        in_pieces(items, d_piece, [&](int64_t first, int64_t count) {
            const cf32* in = static_cast<const cf32*>(given.inputs[0]) + first;
            if (holds)
                d_held.append(in, count);
            d_spectrogram.add(in, count);
            d_taken += count;
            end_search();
            learn_floors(learning_rows);
            const int64_t rows = d_spectrogram.rows_waiting() - run_search::rows_ahead;
            if (d_has_floors && rows >= rows_in_epoch)
                begin_search(rows / rows_in_epoch * rows_in_epoch);
            track_found_runs();
            report_bursts(passes_on);
        });
        queue().wait_for(*d_spectrogram.queue().record());
        end_search();
        if (given.is_last && items == given.available[0] && !d_has_drained)
            drain();
        track_found_runs();
        report_bursts(passes_on);
        if (!passes_on)
            return {{items}, {}};
        const int64_t released = std::min(given.room, d_decided - d_given);
        d_held.copy_out(static_cast<cf32*>(given.outputs[0]), d_given, released);
        d_given += released;
        return {{items}, {released}};
    }

    void drain()
    {
        learn_floors(1);
        if (d_spectrogram.rows_waiting() > 0) {
            begin_search(d_spectrogram.rows_waiting());
            end_search();
        }
        track_found_runs();
        d_tracker.drain();
        d_has_drained = true;
    }

    /// Passes over the silence with which a stream may begin, and waits for `min_rows` after it.
    void learn_floors(int64_t min_rows)
    {
        while (!d_has_floors && d_spectrogram.rows_waiting() >= min_rows) {
            const int64_t rows = std::min(d_spectrogram.rows_waiting(), learning_rows);
            const std::vector<float> powers = d_spectrogram.peek(rows);
            const spectrogram cells{powers.data(), rows, d_bins};
            if (const int64_t silent = leading_silent_rows(cells)) {
                d_spectrogram.take(silent, queue());
                d_rows_found = d_rows_searched += silent;
                track_found_runs();
                continue;
            }
            d_side = !is_mirrored(cells) ? 0 : d_settings.lower_sideband ? -1 : 1;
            d_tracker.rules.is_real = d_side != 0;
            d_search.start(first_floors(cells, d_rows_searched > 0), d_side);
            d_has_floors = true;
        }
    }

    void begin_search(int64_t rows)
    {
        const int64_t waiting = d_spectrogram.rows_waiting();
        d_search.begin({d_spectrogram.take(rows, queue()), waiting, d_bins}, rows,
                       float(d_tracker.rules.threshold));
        d_rows_searched += rows;
    }

    /// Waits for the runs of the search under way, if there is one.
    void end_search()
    {
        track_found_runs();
        if (std::exchange(d_rows_found, d_rows_searched) == d_rows_searched)
            return;
        d_found = d_search.end();
        if (d_search.saw_nan() && !std::exchange(d_has_warned, true))
            notify("burst_detector: its input holds a NaN, an infinity or huge values; no burst "
                   "can be found there");
    }

    void track_found_runs()
    {
        d_tracker.add(std::exchange(d_found, {}), d_rows_found - d_tracker.rows());
    }

    int64_t sample_at(double row) const
    {
        return std::llround(row * double(d_row_samples)) + d_hop / 2;
    }
    /// The first sample and their number. The first and the last row stand for the stream's ends.
    std::pair<int64_t, int64_t> samples_of(const burst_box& box) const
    {
        constexpr double near = 0.25;
        const bool is_last = d_has_drained && box.end >= double(d_tracker.rows()) - near;
        const int64_t first = box.begin < near ? 0 : sample_at(box.begin);
        return {first, std::max<int64_t>((is_last ? d_taken : sample_at(box.end)) - first, 1)};
    }

    void report_bursts(bool passes_on)
    {
        const int64_t bins = d_side == 0 ? d_bins : d_bins / 2; // that are searched
        for (const burst_box& box : d_tracker.take_bursts()) {
            const double gap = d_tracker.rules.gap_rows(box.width, box.is_pulsed);
            // The tracker takes in pulses up to row_gap + 2 rows apart, which may be too far.
            if (gap < row_gap + 2 && box.end - box.begin <= max_envelope_rows &&
                shows_in_envelope(box, bins))
                for (const burst_box& pulse : pulses_in(box, envelope_around(box), bins, gap))
                    report(pulse);
            else
                report(box);
        }
        d_decided = d_has_drained ? d_taken : d_tracker.first_undecided_row() * d_row_samples;
        if (!passes_on)
            d_given = d_decided;
        constexpr int64_t filter_reach = 2; // in FFT lengths
        d_held.drop_before(d_given - filter_reach * d_bins);
    }

    /// For all the samples of the box's rows.
    envelope_stretch envelope_around(const burst_box& box) const
    {
        constexpr int64_t slots = running_spectrogram::slots_in_row;
        constexpr int64_t overlap = slots / running_spectrogram::frames_in_row;
        const power_envelope& envelope = d_spectrogram.envelope();
        const int64_t first = int64_t(box.begin) * slots;
        const int64_t end =
            std::min(int64_t(std::ceil(box.end)) * slots + overlap, envelope.slots());
        std::vector<float> powers = envelope.read(d_spectrogram.queue(), first, end - first);
        if (d_side != 0) // the other half is the mirror image's
            for (float& each : powers)
                each /= 2;
        return {(double(first) - overlap / 2.0) / slots, 1.0 / slots, std::move(powers)};
    }

    /// The offset and the width in Hz. Real samples have nothing beyond their side's edges.
    std::pair<double, double> band_of(const burst_box& box) const
    {
        const double rate = d_settings.sample_rate, bin = rate / double(d_bins);
        const double offset = box.centre * bin - rate / 2, width = box.width * bin;
        if (d_side == 0 || d_side * offset < 0)
            return {offset, width};
        const double low = std::max(d_side * offset - width / 2, 0.0),
                     high = std::min(d_side * offset + width / 2, rate / 2);
        return {d_side * (low + high) / 2, high - low};
    }

    void report(const burst_box& box)
    {
        const double rate = d_settings.sample_rate;
        const auto [first, samples] = samples_of(box);
        const auto [offset, width] = band_of(box);
        op_fields fields{{"start_s", double(first) / rate},
                         {"duration_s", double(samples) / rate},
                         {"frequency_hz", center_freq + offset},
                         {"offset_hz", offset},
                         {"bandwidth_hz", width},
                         {"snr_db", 10 * std::log10(box.snr())},
                         {"sample_start", first},
                         {"sample_count", samples}};
        add_tag({first - d_given, "burst", fields, true});
        send({"bursts", fields});
        if (!d_settings.cut)
            return;
        const int64_t decimation = decimation_for(box);
        fields.emplace_back("sample_rate", rate / double(decimation));
        auto cut = d_cutter.cut(d_held.samples(), first, samples, offset / rate, decimation);
        if (d_side * offset > 0 && decimation > 1) // the filter took away the mirror image's half
            for (std::complex<float>& sample : cut)
                sample *= 2;
        send({"pdus", std::move(fields), std::move(cut)});
    }

    int64_t decimation_for(const burst_box& box) const
    {
        // The filter is flat over 0.56 of the new rate, which leaves room for the burst's skirts.
        // A narrow burst gets twice that, since the edges of its pulses count little in its width.
        constexpr double oversampling = 2.5, narrow = 8;
        const double highest = double(d_bins) / (oversampling * box.width);
        const double for_pulses = std::max(highest / 2, double(d_bins) / (oversampling * narrow));
        return std::max<int64_t>(int64_t(std::min(highest, std::ceil(for_pulses))), 1);
    }

    burst_settings d_settings;
    int64_t d_bins, d_hop, d_row_samples;
    int64_t d_piece;    ///< samples
    int64_t d_max_rows; ///< that wait for a search
    running_spectrogram d_spectrogram;
    run_search d_search;
    burst_tracker d_tracker;
    held_samples d_held;
    burst_cutter d_cutter;
    /// Samples of the stream: no burst can still begin before `d_decided`.
    int64_t d_taken = 0, d_decided = 0, d_given = 0;
    /// Rows go from the device's search to `d_found`, and from there to the tracker.
    int64_t d_rows_searched = 0, d_rows_found = 0;
    std::vector<loud_run> d_found;
    int d_side = 0; ///< as in is_loud
    bool d_has_floors = false, d_has_drained = false, d_has_warned = false;
};

constexpr int64_t min_bins = 64, max_bins = 1 << 16;

int64_t default_fft_size(double rate)
{
    // Such a stream is one voice channel, whose signals are narrow and slow: FT8 is 50 Hz wide.
    constexpr double max_voice_rate = 16e3, voice_bin = 16;
    // Wider bands hold both wider and shorter bursts, so bins and rows share the growth.
    const double size =
        rate <= max_voice_rate ? rate / voice_bin : std::sqrt(std::min(rate, 1e12) / 10);
    return std::clamp(int64_t(std::exp2(std::round(std::log2(size)))), min_bins, max_bins);
}

} // namespace

std::unique_ptr<burst_detector_op> burst_detector_op::make(const burst_settings& asked,
                                                           const std::string& device)
{
    constexpr int64_t default_max_samples = 1 << 26;
    const checks check("burst_detector");
    burst_settings settings = asked;
    if (settings.fft_size == 0)
        settings.fft_size = default_fft_size(asked.sample_rate);
    check.that(settings.fft_size >= min_bins && settings.fft_size <= max_bins &&
                   settings.fft_size % list_runs::stretch == 0,
               "fft_size", asked.fft_size,
               text("0, or a multiple of 16 from ", min_bins, " to ", max_bins));
    check.real_range("max_duration", asked.max_duration, 0, 1e15 / asked.sample_rate);
    if (settings.max_duration == 0)
        settings.max_duration = double(default_max_samples) / settings.sample_rate;
    check.real_range("gap", asked.gap, 0, settings.max_duration);
    op_shape shape{"burst_detector", {port("cf32")}, {port("cf32")}};
    shape.optional_outputs = 1;
    return std::make_unique<burst_detector>(shape, settings, device);
}

} // namespace gr::gpudsp
