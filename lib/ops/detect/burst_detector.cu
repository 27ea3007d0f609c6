#include "ops/detect/burst_detector.h"

#include "ops/detect/burst_cells.h"
#include "ops/detect/held_samples.cuh"
#include "ops/filter_bank/filter_design.h"
#include "ops/measure/spectrometer.h"

namespace gr::gpudsp {
namespace {

/// A row is the mean of this many Hann frames, each overlapping half of the last.
constexpr int64_t frames_in_row = 4;
constexpr int64_t learning_rows = int64_t(learning_epochs) * rows_in_epoch;

/// A burst's samples, moved to 0 Hz and decimated.
struct tuned_sample {
    held_samples::view in;
    const cf32* moved_taps;
    int64_t taps, decimation, first;
    fixed_phase step; ///< of the mixer, for each output

    GPUDSP_HD cf32 operator()(int64_t output) const
    {
        const int64_t oldest = first + output * decimation - taps / 2;
        cf32 sum{};
        for (int64_t n = 0; n < taps; n++)
            sum = multiply_add(moved_taps[n], in(oldest + n), sum);
        return sum * phasor(half_turns_of(uint64_t(output) * step));
    }
};

class burst_detector final : public burst_detector_op {
public:
    burst_detector(const op_shape& shape, const burst_settings& settings, const std::string& device)
        : burst_detector_op(shape, {"bursts", "pdus"}, device), d_settings(settings),
          d_bins(settings.fft_size), d_hop(d_bins / 2), d_row_samples(frames_in_row * d_hop),
          d_longest_rows(std::max<int64_t>(
              std::llround(settings.max_duration * settings.sample_rate / double(d_row_samples)),
              4 * rows_in_epoch)),
          d_threshold(std::pow(10, settings.threshold_db / 10)),
          d_spectrometer(spectrometer_op::make(
              {d_bins, frames_in_row, {}, 1, d_hop, "cf32", "mean", false}, device)),
          d_tracker(d_bins, d_longest_rows, d_threshold), d_held(*this)
    {
        d_floors.reserve(this->device(), d_bins);
        d_waiting.reserve(this->device(), d_hop);
        d_counters.reserve(this->device(), 2);
        d_runs.reserve(this->device(), d_run_capacity);
    }

    int64_t fft_size() const override { return d_bins; }

private:
    bool finished() const override { return d_has_drained && d_given == d_decided; }

    void on_restart() override
    {
        d_spectrometer->restart();
        d_tracker = burst_tracker(d_bins, d_longest_rows, d_threshold);
        d_held.restart();
        d_taken = d_decided = d_given = d_rows_waiting = 0;
        d_has_drained = false;
    }

    counts take(const offer& given) override
    {
        const bool passes_on = !given.outputs.empty(), holds = passes_on || d_settings.cut;
        // Without this limit, a slow reader would make the held samples grow.
        const int64_t items = passes_on ? std::clamp<int64_t>(given.room - (d_decided - d_given), 0,
                                                              given.available[0])
                                        : given.available[0];
        const int64_t at_once =
            device().is_cuda() ? std::min<int64_t>(1 << 25, int64_t(device().total_bytes()) >> 9)
                               : 1 << 16;
        in_pieces(items, at_once, [&](int64_t first, int64_t count) {
            const cf32* in = static_cast<const cf32*>(given.inputs[0]) + first;
            if (holds)
                d_held.append(in, count);
            add_rows(in, count);
            d_taken += count;
            if (d_rows_waiting >= (d_tracker.rows() == 0 ? learning_rows : rows_in_epoch))
                search_rows(d_rows_waiting / rows_in_epoch * rows_in_epoch);
            report_bursts(passes_on);
        });
        if (given.is_last && items == given.available[0] && !std::exchange(d_has_drained, true)) {
            if (d_rows_waiting > 0)
                search_rows(d_rows_waiting);
            d_tracker.drain();
            report_bursts(passes_on);
        }
        if (!passes_on)
            return {{items}, {}};
        const int64_t released = std::min(given.room, d_decided - d_given);
        d_held.copy_out(static_cast<cf32*>(given.outputs[0]), d_given, released);
        d_given += released;
        return {{items}, {released}};
    }

    /// The spectrometer takes whole hops, so the rest waits.
    void add_rows(const cf32* in, int64_t count)
    {
        const int64_t rows = d_rows_waiting + count / d_row_samples + 2;
        if (rows > d_row_capacity) {
            const device_array<float> before = std::exchange(d_rows, {});
            d_row_capacity = std::max(rows + learning_rows, d_row_capacity * 3 / 2);
            queue().copy(d_rows.reserve(device(), d_row_capacity * d_bins), before.get(),
                         d_rows_waiting * d_bins * sizeof(float));
        }
        const int64_t waiting = d_taken % d_hop,
                      filling = waiting ? std::min(count, d_hop - waiting) : 0;
        const int64_t whole = (count - filling) / d_hop * d_hop;
        queue().copy(d_waiting.get() + waiting, in, filling * sizeof(cf32));
        d_spectrometer->queue().wait_for(*queue().record());
        const auto transform = [&](const cf32* samples, int64_t items) {
            d_rows_waiting +=
                d_spectrometer->run({samples}, {d_rows.get() + d_rows_waiting * d_bins}, items)
                    .produced;
        };
        transform(d_waiting.get(), waiting + filling == d_hop ? d_hop : 0);
        transform(in + filling, whole);
        queue().wait_for(*d_spectrometer->queue().record());
        queue().copy(d_waiting.get(), in + filling + whole,
                     (count - filling - whole) * sizeof(cf32));
    }

    void search_rows(int64_t rows)
    {
        const spectrogram cells{d_rows.get(), rows, d_bins};
        float* floors = d_epochs.reserve(device(), cells.epochs() * d_bins);
        uint8_t* loud = d_loud.reserve(device(), rows * d_bins);
        queue().zero(d_counters.get(), 2 * sizeof(uint32_t));
        generate(queue(), floors, cells.epochs(), d_bins, epoch_mean{cells, d_counters.get() + 1});
        if (d_tracker.rows() == 0)
            generate(
                queue(), d_floors.get(), d_bins,
                first_floor{floors, std::min<int64_t>(cells.epochs(), learning_epochs), d_bins});
        // The floor rises just before the burst would be cut, so that no stub of it follows.
        const int epochs_to_rise =
            int(std::min<int64_t>(d_longest_rows / rows_in_epoch - 1, INT_MAX));
        for_each(queue(), d_bins,
                 follow_floors{floors, d_floors.get(), cells.epochs(), d_bins, epochs_to_rise});
        generate(queue(), loud, rows, d_bins, is_loud{{cells, floors}, float(d_threshold)});
        d_tracker.add(runs_in({cells, floors}, loud), rows);
        d_rows_waiting -= rows;
        queue().copy(d_rows.get(), d_rows.get() + rows * d_bins,
                     d_rows_waiting * d_bins * sizeof(float));
    }

    std::vector<loud_run> runs_in(const cells_over_floors& searched, const uint8_t* loud)
    {
        for (;;) { // twice, if there are more than ever before
            for_each(queue(), searched.cells.rows * d_bins / list_runs::stretch,
                     list_runs{searched, loud, d_counters.get(), d_runs.get(), d_run_capacity});
            const std::vector<uint32_t> counters = d_counters.read(queue(), 2);
            if (counters[1] && !std::exchange(d_has_warned, true))
                notify("burst_detector: its input holds a NaN, an infinity or huge values; no "
                       "burst can be found there");
            if (counters[0] <= d_run_capacity)
                return counters[0] ? d_runs.read(queue(), counters[0]) : std::vector<loud_run>{};
            d_runs.reserve(device(), d_run_capacity = 2 * counters[0]);
            queue().zero(d_counters.get(), sizeof(uint32_t));
        }
    }

    /// The first and the last row also stand for the stream's ends.
    int64_t sample_at(double row) const
    {
        if (d_has_drained && row >= double(d_tracker.rows()) - 0.25)
            return d_taken;
        return row < 0.25 ? 0 : std::llround(row * double(d_row_samples)) + d_hop / 2;
    }

    void report_bursts(bool passes_on)
    {
        const double rate = d_settings.sample_rate, bin = rate / double(d_bins);
        for (const burst_box& box : d_tracker.take_bursts()) {
            const int64_t first = sample_at(box.begin), samples = sample_at(box.end) - first;
            const double offset = box.centre * bin - rate / 2;
            const op_fields fields{{"start_s", double(first) / rate},
                                   {"duration_s", double(samples) / rate},
                                   {"frequency_hz", center_freq + offset},
                                   {"offset_hz", offset},
                                   {"bandwidth_hz", box.width * bin},
                                   {"snr_db", 10 * std::log10(box.snr)},
                                   {"sample_start", first},
                                   {"sample_count", samples}};
            add_tag({first - d_given, "burst", fields, true});
            send({"bursts", fields});
            if (d_settings.cut)
                send(cut_out(box, fields, first, samples));
        }
        d_decided = d_has_drained ? d_taken : d_tracker.first_undecided_row() * d_row_samples;
        if (!passes_on)
            d_given = d_decided;
        constexpr int64_t filter_reach = 2; // in FFT lengths
        d_held.drop_before(d_given - filter_reach * d_bins);
    }

    report cut_out(const burst_box& box, op_fields fields, int64_t first, int64_t samples)
    {
        // The filter is flat over 0.56 of the new rate, which leaves room for the burst's skirts.
        constexpr double oversampling = 2.5, narrowest = 2;
        const auto decimation = std::max<int64_t>(
            int64_t(double(d_bins) / (oversampling * std::max(box.width, narrowest))), 1);
        const std::vector<float> taps =
            decimation > 1 ? analysis_filter(decimation) : std::vector<float>{1};
        const double cycles = box.centre / double(d_bins) - 0.5;
        std::vector<cf32> moved(taps.size());
        for (size_t n = 0; n < taps.size(); n++)
            moved[n] = taps[n] * to_cx<float>(std::polar(1.0, -2 * pi * cycles * double(n)));
        d_cut_taps.assign(*this, moved);
        const int64_t count = divide_up(samples, decimation);
        generate(queue(), d_cut.reserve(device(), count), count,
                 tuned_sample{d_held.samples(), d_cut_taps.get(), int64_t(moved.size()), decimation,
                              first, fixed_phase_of(-cycles * double(decimation))});
        std::vector<std::complex<float>> cut(count);
        queue().download(cut.data(), d_cut.get(), count * sizeof(cf32));
        queue().finish();
        fields.emplace_back("sample_rate", d_settings.sample_rate / double(decimation));
        return {"pdus", std::move(fields), std::move(cut)};
    }

    burst_settings d_settings;
    int64_t d_bins, d_hop, d_row_samples, d_longest_rows;
    double d_threshold;
    std::unique_ptr<spectrometer_op> d_spectrometer;
    burst_tracker d_tracker;
    held_samples d_held;
    /// Samples of the stream: no burst can still begin before `d_decided`.
    int64_t d_taken = 0, d_decided = 0, d_given = 0;
    int64_t d_rows_waiting = 0, d_row_capacity = 0;
    uint32_t d_run_capacity = 4096;
    bool d_has_drained = false, d_has_warned = false;
    device_array<cf32> d_waiting, d_cut_taps, d_cut;
    device_array<float> d_rows, d_epochs;
    device_array<noise_floor> d_floors;
    device_array<uint8_t> d_loud;
    device_array<uint32_t> d_counters; ///< the runs, and whether a cell was no number
    device_array<loud_run> d_runs;
};

} // namespace

std::unique_ptr<burst_detector_op> burst_detector_op::make(const burst_settings& asked,
                                                           const std::string& device)
{
    constexpr int64_t smallest = 64, largest = 1 << 16, longest = 1 << 26;
    const checks check("burst_detector");
    burst_settings settings = asked;
    // Wider bands hold both wider and shorter bursts, so bins and rows share the growth.
    if (settings.fft_size == 0)
        settings.fft_size = std::clamp<int64_t>(
            int64_t(std::exp2(std::round(std::log2(std::min(asked.sample_rate, 1e12) / 10) / 2))),
            smallest, largest);
    check.that(settings.fft_size >= smallest && settings.fft_size <= largest &&
                   settings.fft_size % list_runs::stretch == 0,
               "fft_size", asked.fft_size,
               text("0, or a multiple of 16 from ", smallest, " to ", largest));
    check.real_range("max_duration", asked.max_duration, 0, 1e15 / asked.sample_rate);
    if (settings.max_duration == 0)
        settings.max_duration = double(longest) / settings.sample_rate;
    op_shape shape{"burst_detector", {port("cf32")}, {port("cf32")}};
    shape.optional_outputs = 1;
    return std::make_unique<burst_detector>(shape, settings, device);
}

} // namespace gr::gpudsp
