#pragma once

#include "fft/compiled_fft.h"
#include "ops/measure/spectrometer_job.h"

namespace gr::gpudsp {

/// Windows, transforms and sums a spectrometer's frames in compiled kernels.
class fused_spectra {
public:
    /// Null if there are none for these frames, whose samples are not needed yet.
    static std::unique_ptr<fused_spectra> make(const op& owner, const frame_source& frames,
                                               int64_t average, bool hold);
    fused_spectra(const op& owner, std::shared_ptr<compiled_fft> fft, const frame_source& frames,
                  int64_t average, bool hold);

    /// How far a kernel reads on from the start of a frame.
    int64_t samples_in_one_read() const;
    int64_t frames_at_once() const;
    /// The frames a piece that fill the GPU a whole number of times over, with few partial sums.
    int64_t piece_rows_for(const window_split& frames) const;
    /// Whether two real frames share each transform.
    bool is_paired() const { return d_is_paired; }
    /// Returns a row for each piece of `cut`: its transforms' power spectra, combined. Returns null
    /// if it has given the spectra to `emit` itself.
    const float* run(const frame_source& frames, const window_split& cut,
                     const emit_spectrum& emit);

private:
    void plan_folding(const frame_source& frames, const std::string& sample);
    frame_source folded(const frame_source& frames, int64_t count);
    const cf32* run_down_pass(const frame_source& frames, const window_split& cut);
    kernel_recipe recipe(const std::string& sample, bool hold) const;
    int64_t blocks_for(int64_t pieces) const;

    const op& d_owner;
    std::shared_ptr<compiled_fft> d_fft;
    int64_t d_size, d_average;
    int d_taps;
    bool d_is_real, d_is_paired = false, d_emits = false;
    std::string d_input;
    std::optional<fold_plan> d_fold;                ///< for one kernel that folds too
    const compiled_kernel* d_row_folding = nullptr; ///< else this may fold in a pass of its own
    const compiled_kernel* d_kernel;
    device_array<cf32> d_fold_roots;
    device_array<float> d_partials;
    device_array<char> d_folded;
};

} // namespace gr::gpudsp
