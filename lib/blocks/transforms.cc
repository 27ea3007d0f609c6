#include <gnuradio/gpudsp/transforms.h>

#include "blocks/make.h"
#include "ops/fft.h"
#include "ops/transpose.h"
#include "ops/twiddle.h"

namespace gr::gpudsp {

template <class Sample>
auto fft_v<Sample>::make(int64_t fft_size, bool forward, const std::vector<float>& window,
                         bool shift, int nthreads, const std::string& device) -> sptr
{
    auto made = make_block<fft_v>(windowed_fft_op::make(std::is_same_v<Sample, float>, fft_size,
                                                        forward, window, shift, device));
    made->set_nthreads(nthreads);
    return made;
}

template <class Sample>
bool fft_v<Sample>::set_window(const std::vector<float>& window)
{
    if (!window.empty() && int64_t(window.size()) != op().shape().outputs[0].dims[0])
        return false;
    const auto lock = op().pause();
    op_as<windowed_fft_op>().set_window(window);
    return true;
}

template class fft_v<gr_complex>;
template class fft_v<float>;

fft::sptr fft::make(const std::vector<int64_t>& shape, bool forward,
                    const std::optional<std::vector<int>>& axes, const std::string& dtype,
                    bool remove_mean, double scale, const std::string& device)
{
    return make_block<fft>(make_fft(shape, forward, axes, dtype, remove_mean, scale, device));
}

transpose::sptr transpose::make(int64_t rows, int64_t cols, const std::string& dtype,
                                bool conjugate, bool swap_iq, const std::string& device)
{
    return make_block<transpose>(make_transpose(rows, cols, dtype, conjugate, swap_iq, device));
}

twiddle::sptr twiddle::make(int64_t channels, int64_t frame, const matrix_type& matrix,
                            const std::string& dtype, const std::string& device)
{
    return make_block<twiddle>(twiddle_op::make(channels, frame, matrix, dtype, device));
}

void twiddle::set_matrix(const matrix_type& matrix)
{
    const auto lock = op().pause();
    op_as<twiddle_op>().set_matrix(matrix);
}

} // namespace gr::gpudsp
