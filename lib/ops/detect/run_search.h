#pragma once

#include "core/device_array.h"
#include "ops/detect/burst_cells.h"

namespace gr::gpudsp {

/// Follows the noise floors of a stream's rows on the device, and lists the runs of loud cells.
class run_search {
public:
    /// A search must see this many rows beyond its own, unless the stream ends there.
    static constexpr int64_t rows_ahead = int64_t(epochs_ahead) * rows_in_epoch;

    /// A signal becomes part of the floor after `epochs_to_rise`.
    run_search(const op& owner, int64_t bins, int64_t max_rows, int epochs_to_rise);

    /// `side` is as in is_loud.
    void start(const std::vector<float>& floors, int side);
    /// Enqueues the search of the first `rows` of `cells`.
    void begin(const spectrogram& cells, int64_t rows, float threshold);
    /// Waits for it.
    std::vector<loud_run> end();
    bool saw_nan() const { return d_saw_nan; }

private:
    /// It takes the first place in the list of runs, so that one download brings both.
    struct summary {
        uint32_t runs, saw_nan, saw_rise;
    };
    summary* summary_on_device() const { return reinterpret_cast<summary*>(d_runs.get()); }
    void enqueue_listing();

    const op& d_owner;
    int d_epochs_to_rise, d_side = 0;
    int64_t d_probe_epochs;
    int64_t d_epochs_searched = 0, d_epochs_probed = 0;
    cells_over_floors d_searched{};
    uint32_t d_run_capacity = 4096, d_runs_expected = 0;
    bool d_saw_nan = false;
    device_array<float> d_probes, d_ratios, d_means, d_levels;
    device_array<band_state> d_band_states;
    device_array<noise_floor> d_floors;
    device_array<uint8_t> d_loud;
    device_array<loud_run> d_runs;
};

} // namespace gr::gpudsp
