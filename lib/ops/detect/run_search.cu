#include "ops/detect/run_search.h"

#include <gnuradio/gpudsp/generate.h>

#include <cstring>

namespace gr::gpudsp {

run_search::run_search(const op& owner, int64_t bins, int64_t max_rows, int epochs_to_rise)
    : d_owner(owner), d_epochs_to_rise(epochs_to_rise),
      d_probe_epochs(int64_t(1) << log2_up(max_rows / rows_in_epoch + epochs_behind + 1))
{
    d_floors.reserve(owner.device(), bins);
    d_probes.reserve(owner.device(), d_probe_epochs * probe_levels::probes);
    d_runs.reserve(owner.device(), 1 + d_run_capacity);
}

void run_search::start(const std::vector<float>& floors, int side)
{
    std::vector<noise_floor> states(floors.size());
    for (size_t bin = 0; bin < floors.size(); bin++)
        states[bin].level = floors[bin];
    d_floors.assign(d_owner, states);
    d_side = side;
    d_epochs_searched = d_epochs_probed = 0;
}

void run_search::begin(const spectrogram& cells, int64_t rows, float threshold)
{
    queue& on = d_owner.queue();
    const spectrogram own{cells.power, rows, cells.bins};
    const int64_t epochs = own.epochs(), bins = cells.bins;
    band_state* band = d_band_states.reserve(d_owner.device(), epochs);
    float* means = d_means.reserve(d_owner.device(), epochs * bins);
    float* levels = d_levels.reserve(d_owner.device(), epochs * bins);
    uint8_t* loud = d_loud.reserve(d_owner.device(), rows * bins);
    summary* seen = summary_on_device();
    on.zero(seen, sizeof(summary));

    const probe_levels probes{d_probes.get(), d_probe_epochs - 1};
    const int64_t probed_rows = (d_epochs_probed - d_epochs_searched) * rows_in_epoch;
    const spectrogram fresh{cells.power + probed_rows * bins, cells.rows - probed_rows, bins};
    if (fresh.whole_epochs() > 0)
        for_each(on, fresh.whole_epochs() * probe_levels::probes,
                 measure_probes{fresh, d_epochs_probed, probes});
    d_epochs_probed += fresh.whole_epochs();
    const probe_ratio ratio{probes, d_epochs_searched};
    float* ratios = nullptr;
    if (!d_owner.device().is_host()) {
        ratios = d_ratios.reserve(d_owner.device(), epochs * probe_levels::probes);
        for_each(on, epochs * probe_levels::probes, keep_probe_ratio{ratio, ratios});
    }
    for_each(on, epochs, find_band_states{ratio, ratios, d_epochs_probed, band, &seen->saw_rise});
    d_epochs_searched += epochs;

    generate(on, means, epochs, bins, epoch_mean{own, &seen->saw_nan});
    for_each(on, bins,
             follow_floors{cells, means, band, &seen->saw_rise, levels, d_floors.get(), epochs,
                           d_epochs_to_rise});
    d_searched = {own, levels};
    const int64_t groups = bins / loud_cells::together;
    for_each(on, rows * groups,
             loud_cells{{d_searched, threshold, d_side},
                        detail::divider(groups),
                        reinterpret_cast<uint32_t*>(loud)});
    enqueue_listing();
}

void run_search::enqueue_listing()
{
    for_each(d_owner.queue(), d_searched.cells.rows * d_searched.cells.bins / list_runs::stretch,
             list_runs{d_searched, d_loud.get(), &summary_on_device()->runs, d_runs.get() + 1,
                       d_run_capacity});
}

std::vector<loud_run> run_search::end()
{
    static_assert(sizeof(summary) <= sizeof(loud_run));
    queue& on = d_owner.queue();
    std::vector<loud_run> runs = d_runs.read(on, 1 + d_runs_expected);
    summary seen{};
    std::memcpy(&seen, runs.data(), sizeof seen);
    d_saw_nan = seen.saw_nan;
    if (seen.runs > d_run_capacity) {
        d_runs.reserve(d_owner.device(), 1 + (d_run_capacity = 2 * seen.runs));
        on.zero(summary_on_device(), sizeof(summary));
        enqueue_listing();
    }
    if (seen.runs > d_runs_expected)
        runs = d_runs.read(on, 1 + seen.runs);
    // The next search probably finds about as many, and a second download costs a wait.
    d_runs_expected = std::min(seen.runs + seen.runs / 4, d_run_capacity);
    runs.front() = runs[seen.runs];
    runs.resize(seen.runs);
    return runs;
}

} // namespace gr::gpudsp
