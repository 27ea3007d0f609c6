#pragma once

#include <gnuradio/gpudsp/block.h>

#include <optional>

namespace gr::gpudsp {

/// The stock fft_vcc and fft_vfc, for input samples of type Sample.
template <class Sample>
class GPUDSP_API fft_v : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fft_v>;
    /// `nthreads` is accepted for the stock block's sake, and changes nothing.
    static sptr make(int64_t fft_size, bool forward, const std::vector<float>& window,
                     bool shift = false, int nthreads = 1, const std::string& device = "");

    /// False, and no change, unless `window` is empty or has fft_size values.
    bool set_window(const std::vector<float>& window);
    void set_nthreads(int nthreads) { d_nthreads = nthreads; }
    int nthreads() const { return d_nthreads; }

private:
    int d_nthreads = 1;
};
using fft_vcc = fft_v<gr_complex>;
using fft_vfc = fft_v<float>;

/// An unscaled FFT over each item, along `axes`, or along all of them.
class GPUDSP_API fft : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<fft>;
    static sptr make(const std::vector<int64_t>& shape, bool forward = true,
                     const std::optional<std::vector<int>>& axes = {},
                     const std::string& dtype = "cf32", bool remove_mean = false, double scale = 1,
                     const std::string& device = "");
};

/// Transposes each item, a row-major matrix. Conjugation comes before the swap.
class GPUDSP_API transpose : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<transpose>;
    static sptr make(int64_t rows, int64_t cols, const std::string& dtype = "cf32",
                     bool conjugate = false, bool swap_iq = false, const std::string& device = "");
};

/// A matrix times each item, which is `channels` rows of `frame` samples.
class GPUDSP_API twiddle : public block {
public:
    using block::block;
    using sptr = std::shared_ptr<twiddle>;
    /// A list of rows; empty for the DFT matrix.
    using matrix_type = std::vector<std::vector<gr_complexd>>;
    static sptr make(int64_t channels, int64_t frame = 1, const matrix_type& matrix = {},
                     const std::string& dtype = "cf32", const std::string& device = "");

    /// The new matrix has the old one's shape.
    void set_matrix(const matrix_type& matrix);
};

} // namespace gr::gpudsp
