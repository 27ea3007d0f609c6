#include "ops/detect/burst_detector.h"

#include "ops/detect/burst_cells.h"
#include "ops/detect/held_samples.cuh"
#include "ops/detect/running_spectrogram.h"
#include "ops/filter_bank/filter_design.h"

namespace gr::gpudsp {
namespace {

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
        : burst_detector_op(shape, device, reporting_traits({"bursts", "pdus"})),
          d_settings(settings), d_bins(settings.fft_size), d_hop(d_bins / 2),
          d_row_samples(running_spectrogram::frames_in_row * d_hop),
          d_epochs_to_rise(int(std::min(std::ceil(settings.max_duration * settings.sample_rate /
                                                  double(d_row_samples * rows_in_epoch)) +
                                            1,
                                        1e9))),
          d_threshold(std::pow(10, settings.threshold_db / 10)),
          d_piece(this->device().is_cuda() ? 1 << 23 : 1 << 16),
          d_spectrogram(*this, d_bins, learning_rows + d_piece / d_row_samples + 2),
          d_tracker(fresh_tracker()), d_held(*this)
    {
        d_floors.reserve(this->device(), d_bins);
        d_counters.reserve(this->device(), 2);
        d_runs.reserve(this->device(), d_run_capacity);
    }

    int64_t fft_size() const override { return d_bins; }

private:
    bool finished() const override { return d_has_drained && d_given == d_decided; }

    /// It cuts a burst only after the floor has had time to rise, so that no stub of it follows.
    burst_tracker fresh_tracker() const
    {
        return {d_bins, (int64_t(d_epochs_to_rise) + 1) * rows_in_epoch, d_threshold};
    }

    void on_restart() override
    {
        d_spectrogram.restart();
        d_tracker = fresh_tracker();
        d_held.restart();
        d_taken = d_decided = d_given = d_rows_searched = d_rows_found = 0;
        d_found.clear();
        d_has_drained = false;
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
            if (const int64_t rows = d_spectrogram.rows_waiting();
                rows >= (d_rows_searched == 0 ? learning_rows : rows_in_epoch))
                begin_search(rows / rows_in_epoch * rows_in_epoch);
            report_bursts(passes_on);
        });
        queue().wait_for(*d_spectrogram.queue().record());
        end_search();
        const bool ends = given.is_last && items == given.available[0] && !d_has_drained;
        if (ends && d_spectrogram.rows_waiting() > 0) {
            begin_search(d_spectrogram.rows_waiting());
            end_search();
        }
        track_found_runs();
        if (ends) {
            d_tracker.drain();
            d_has_drained = true;
        }
        report_bursts(passes_on);
        if (!passes_on)
            return {{items}, {}};
        const int64_t released = std::min(given.room, d_decided - d_given);
        d_held.copy_out(static_cast<cf32*>(given.outputs[0]), d_given, released);
        d_given += released;
        return {{items}, {released}};
    }

    void begin_search(int64_t rows)
    {
        const spectrogram cells{d_spectrogram.take(rows, queue()), rows, d_bins};
        float* means = d_means.reserve(device(), cells.epochs() * d_bins);
        float* levels = d_levels.reserve(device(), cells.epochs() * d_bins);
        uint8_t* loud = d_loud.reserve(device(), rows * d_bins);
        queue().zero(d_counters.get(), 2 * sizeof(uint32_t));
        generate(queue(), means, cells.epochs(), d_bins, epoch_mean{cells, d_counters.get() + 1});
        if (d_rows_searched == 0)
            generate(
                queue(), d_floors.get(), d_bins,
                first_floor{means, std::min<int64_t>(cells.epochs(), learning_epochs), d_bins});
        for_each(
            queue(), d_bins,
            follow_floors{means, levels, d_floors.get(), cells.epochs(), d_bins, d_epochs_to_rise});
        generate(queue(), loud, rows, d_bins, is_loud{{cells, levels}, float(d_threshold)});
        d_searched = {cells, levels};
        d_rows_searched += rows;
        enqueue_listing();
    }

    void enqueue_listing()
    {
        for_each(
            queue(), d_searched.cells.rows * d_bins / list_runs::stretch,
            list_runs{d_searched, d_loud.get(), d_counters.get(), d_runs.get(), d_run_capacity});
    }

    /// Waits for the runs of the search under way, if there is one.
    void end_search()
    {
        track_found_runs();
        if (std::exchange(d_rows_found, d_rows_searched) == d_rows_searched)
            return;
        const std::vector<uint32_t> counters = d_counters.read(queue(), 2);
        if (counters[1] && !std::exchange(d_has_warned, true))
            notify("burst_detector: its input holds a NaN, an infinity or huge values; no burst "
                   "can be found there");
        if (counters[0] > d_run_capacity) {
            d_runs.reserve(device(), d_run_capacity = 2 * counters[0]);
            queue().zero(d_counters.get(), sizeof(uint32_t));
            enqueue_listing();
        }
        if (counters[0] > 0)
            d_found = d_runs.read(queue(), counters[0]);
    }

    void track_found_runs()
    {
        d_tracker.add(std::exchange(d_found, {}), d_rows_found - d_tracker.rows());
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

    op_message cut_out(const burst_box& box, op_fields fields, int64_t first, int64_t samples)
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
    int64_t d_bins, d_hop, d_row_samples;
    int d_epochs_to_rise;
    double d_threshold;
    int64_t d_piece; ///< samples
    running_spectrogram d_spectrogram;
    burst_tracker d_tracker;
    held_samples d_held;
    /// Samples of the stream: no burst can still begin before `d_decided`.
    int64_t d_taken = 0, d_decided = 0, d_given = 0;
    /// Rows go from the device's search to `d_found`, and from there to the tracker.
    int64_t d_rows_searched = 0, d_rows_found = 0;
    cells_over_floors d_searched{};
    std::vector<loud_run> d_found;
    uint32_t d_run_capacity = 4096;
    bool d_has_drained = false, d_has_warned = false;
    device_array<cf32> d_cut_taps, d_cut;
    device_array<float> d_means, d_levels;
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
