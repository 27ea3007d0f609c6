#pragma once

#include "core/support.h"
#include "fft/fft_job.h"
#include "fusion/map_chain.h"

namespace gr::gpudsp {

class chirp_fft;
class compiled_fft;
template <class T>
class fftw_transform;
template <class T>
class cufft_transform;

/// Transforms whole arrays, by whichever of our kernels, cuFFT and FFTW suits.
template <class T>
class array_fft {
public:
    array_fft(device& on, queue& through, const std::vector<int64_t>& lengths);
    /// Compiles or plans now what jobs like this one need, whatever their arrays.
    void prepare(fft_job<T> job = {});
    bool can_apply_maps() const { return d_compiled || d_chirp; }
    void run(const fft_job<T>& job, const map_chain& maps = {});
    int64_t size() const { return d_size; }
    /// Returns whether run_transposing() can be used.
    bool prepare_transposing();
    /// Every `height` arrays are the rows of a matrix, which is written transposed.
    void run_transposing(const fft_job<T>& job, int64_t height, const map_chain& maps);

private:
    bool uses_compiled(const fft_job<T>& job, const map_chain& maps) const;
    void plan_cufft();

    device& d_device;
    queue& d_queue;
    std::vector<int64_t> d_lengths;
    int64_t d_size;
    device_array<cx<T>> d_roots;
    std::shared_ptr<compiled_fft> d_compiled;
    std::shared_ptr<chirp_fft> d_chirp; ///< for a length with a large prime factor
    std::shared_ptr<fftw_transform<T>> d_fftw;
    std::shared_ptr<cufft_transform<T>> d_cufft;
};

/// Transforms arrays along some of their axes.
template <class T>
class axes_fft {
public:
    axes_fft(device& on, queue& through, const std::vector<int64_t>& shape,
             const std::vector<bool>& transformed);
    /// `in` may be `out`.
    void run(const cx<T>* in, cx<T>* out, int64_t count, bool forward, T scale = 1);
    /// The one transform, if it runs along the rows; else null.
    array_fft<T>* only_rows() const
    {
        return d_passes.size() == 1 && d_passes[0].width == 1 ? d_passes[0].rows.get() : nullptr;
    }

private:
    /// The columns of `matrices` matrices an array, each of length x width.
    struct pass {
        int64_t matrices, length, width;
        device_array<cx<T>> roots;
        std::shared_ptr<array_fft<T>> rows;
    };
    void run_transposed(const pass& columns, const fft_job<T>& job);

    device& d_device;
    queue& d_queue;
    std::vector<pass> d_passes;
    device_array<cx<T>> d_scratch;
};

} // namespace gr::gpudsp
