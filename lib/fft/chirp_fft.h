#pragma once

#include "fft/compiled_fft.h"

namespace gr::gpudsp {

/// An FFT of any length in one pass, as a convolution with a chirp inside a thread block.
class chirp_fft {
public:
    /// Null if the convolution does not fit, or the device has no compiler.
    static std::shared_ptr<chirp_fft> make(device& on, queue& through, int64_t length);
    chirp_fft(device& on, queue& through, int length, const fft_plan& padded);

    /// With a `count` of 0, it only compiles.
    void run(const fft_job<float>& job, const map_chain& maps);

private:
    device& d_device;
    queue& d_queue;
    int d_length;
    compiled_fft d_padded;
    device_array<cf32> d_chirp, d_response;
};

} // namespace gr::gpudsp
