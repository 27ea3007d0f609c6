// Generated from the declarations in lib/ops by ./run generate. Do not edit.
// clang-format off
#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

template <class Sample>
class fft_v;

/// A windowed, unscaled FFT of any size. `window` has `fft_size` values, or is empty. `shift` puts
/// DC in the middle. `nthreads` changes nothing.
template <>
class GPUDSP_API fft_v<gr_complex> : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fft_v<gr_complex>>;
    static sptr make(
        int64_t fft_size, bool forward, const std::vector<float>& window, bool shift = false,
        int nthreads = 1, const std::string& device = "");
    void set_nthreads(int n);
    int nthreads();
    /// False, and no change, unless `window` is empty or has fft_size values.
    bool set_window(const std::vector<float>& window);

private:
    int d_nthreads{};
};
using fft_vcc = fft_v<gr_complex>;

/// A windowed, unscaled FFT of any size. `window` has `fft_size` values, or is empty. `shift` puts
/// DC in the middle. `nthreads` changes nothing.
template <>
class GPUDSP_API fft_v<float> : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fft_v<float>>;
    static sptr make(
        int64_t fft_size, bool forward, const std::vector<float>& window, bool shift = false,
        int nthreads = 1, const std::string& device = "");
    void set_nthreads(int n);
    int nthreads();
    /// False, and no change, unless `window` is empty or has fft_size values.
    bool set_window(const std::vector<float>& window);

private:
    int d_nthreads{};
};
using fft_vfc = fft_v<float>;

/// An unscaled FFT over each item, a row-major array of `shape`, along `axes` or along all, times
/// `scale`. `remove_mean` first takes away the mean along those axes.
class GPUDSP_API fft : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fft>;
    static sptr make(
        const std::vector<int64_t>& shape, bool forward = true,
        const std::optional<std::vector<int>>& axes = {}, const std::string& dtype = "cf32",
        bool remove_mean = false, double scale = 1.0, const std::string& device = "");
};

/// Transposes each item, a row-major matrix. Conjugation comes before the swap of I and Q.
class GPUDSP_API transpose : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<transpose>;
    static sptr make(
        int64_t rows, int64_t cols, const std::string& dtype = "cf32", bool conjugate = false,
        bool swap_iq = false, const std::string& device = "");
};

/// A matrix times each item, which is `channels` rows of `frame` samples.
/// `matrix` is a list of rows with `channels` values each, such as the weights of beams, and is the
/// DFT's by default. An array of the shape (frame, outputs, channels) gives each place in the frame
/// a matrix of its own. In C++, each row then has `channels` times `frame` values, which lie as an
/// item's samples do. The message port takes a new matrix.
class GPUDSP_API twiddle : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<twiddle>;
    using matrix_type = std::vector<std::vector<gr_complexd>>;
    static sptr make(
        int64_t channels, int64_t frame = 1,
        const std::vector<std::vector<gr_complexd>>& matrix = {}, const std::string& dtype = "cf32",
        const std::string& device = "");
    /// It has as many rows as the old one, and holds from the next item on.
    void set_matrix(const std::vector<std::vector<gr_complexd>>& matrix);
};

} // namespace gr::gpudsp
