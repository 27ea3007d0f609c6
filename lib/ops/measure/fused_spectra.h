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
    int64_t samples_in_one_read() const { return (d_taps + (d_fold ? d_fold->run : 0)) * d_size; }
    int64_t frames_at_once() const;
    /// The frames a piece that fill the GPU a whole number of times over, with few partial sums.
    int64_t piece_rows_for(const window_split& frames) const;
    /// Returns a row for each piece of `cut`: its frames' power spectra, combined.
    float* run(const frame_source& frames, const window_split& cut);

private:
    kernel_recipe recipe(const std::string& sample, bool hold) const;
    int64_t blocks_for(int64_t pieces) const;

    const op& d_owner;
    std::shared_ptr<compiled_fft> d_fft;
    int64_t d_size, d_average;
    int d_taps;
    bool d_is_paired;
    std::string d_input;
    std::optional<fold_plan> d_fold;
    const compiled_kernel* d_kernel;
    device_array<float> d_partials;
};

} // namespace gr::gpudsp
