#pragma once

#include <gnuradio/gpudsp/op.h>

#include <optional>

namespace gr::gpudsp {

/// The stock FFT blocks' transform: a window, an FFT and a shift.
class windowed_fft_op : public op {
public:
    using op::op;
    static std::unique_ptr<windowed_fft_op> make(bool real_input, int64_t fft_size, bool forward,
                                                 const std::vector<float>& window, bool shift,
                                                 const std::string& device);
    virtual void set_window(const std::vector<float>& window) = 0;
};

std::unique_ptr<op> make_fft(const std::vector<int64_t>& shape, bool forward,
                             const std::optional<std::vector<int>>& axes, const std::string& dtype,
                             bool remove_mean, double scale, const std::string& device);

} // namespace gr::gpudsp
