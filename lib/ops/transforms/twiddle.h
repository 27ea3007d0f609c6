#pragma once

#include "core/support.h"

namespace gr::gpudsp {

using complex_matrix = std::vector<std::vector<std::complex<double>>>;

class twiddle_op : public op {
public:
    using op::op;
    /// An empty matrix means the DFT's. A row has a weight for each channel, or one for each of an
    /// item's samples, which gives each place in the frame a matrix of its own.
    static std::unique_ptr<twiddle_op> make(int64_t channels, int64_t frame,
                                            const complex_matrix& matrix, const std::string& dtype,
                                            const std::string& device);
    virtual void set_matrix(const complex_matrix& matrix) = 0;
};

/// out[item] = matrix (rows x channels) times in[item] (channels x frame).
template <class T>
struct twiddle_job {
    const cx<T>* in;
    cx<T>* out;
    const cx<T>* matrix;
    int64_t items, rows, channels, frame;
};

/// Beyond this many rows or channels, arithmetic outweighs memory, and cuBLAS or an FFT wins.
constexpr int largest_small_matrix = 16;

template <class T>
void launch_small_twiddle(queue& on, const twiddle_job<T>& job);

/// A cuBLAS handle on one queue.
std::shared_ptr<void> open_blas(queue& on);
template <class T>
void launch_blas_twiddle(void* blas, const twiddle_job<T>& job);

} // namespace gr::gpudsp
