#pragma once

#include <gnuradio/gpudsp/device.h>

namespace gr::gpudsp {

/// The CPU's nanoseconds for a complex sample in stock's FIR filter of 64 real taps and its AGC.
/// One is bound by SIMD throughput and the other by latency, as most blocks are by one or the
/// other.
GPUDSP_API double time_stock_kernels();

/// Nanoseconds for each byte copied.
struct copy_times {
    double upload, on_device;
};
GPUDSP_API copy_times time_copies(device& on);

} // namespace gr::gpudsp
