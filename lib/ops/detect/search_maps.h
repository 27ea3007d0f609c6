#pragma once

#include "fft/fft_engine.h"
#include "ops/detect/fused_correlations.h"
#include "ops/detect/local_levels.h"
#include "ops/detect/template_search.h"

namespace gr::gpudsp {

/// Computes frames' delay-Doppler maps on the device, and reduces them to their cells' peaks.
class search_maps {
public:
    search_maps(const op& owner, const search_settings& settings, const search_framing& framing);

    int64_t frames_at_once() const { return d_frames_at_once; }
    /// Enqueues `frames` frames, from the `first` of `samples` on.
    void find_peaks(const joined_samples& samples, int64_t first, int64_t frames, float threshold);
    /// Waits for them: [frame][template][cell].
    std::vector<cell_peak> peaks(int64_t frames) const;

private:
    void transform_templates(const search_settings& settings);
    void correlate_in_passes(const correlation_job& job);
    const float* find_means(int64_t frames);
    void judge_locally(const candidate_list& list, const joined_samples& samples, int64_t cells,
                       float threshold);
    template <class T>
    T* room(device_array<T>& scratch, int64_t count) const
    {
        return scratch.reserve(d_owner.device(), count);
    }

    const op& d_owner;
    search_framing d_framing;
    int64_t d_templates, d_dopplers, d_dopplers_at_once, d_frames_at_once;
    array_fft<float> d_fft;
    std::unique_ptr<fused_correlations> d_fused;
    device_array<fixed_phase> d_steps;
    device_array<cf32> d_waveforms, d_template_spectra, d_spectra, d_products;
    device_array<float> d_power, d_partial_means, d_means;
    device_array<uint64_t> d_best, d_partial_best;
    device_array<cell_peak> d_peaks;
    device_array<match_candidate> d_candidates;
    device_array<uint32_t> d_candidate_count;
};

} // namespace gr::gpudsp
