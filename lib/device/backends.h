#pragma once

#include <gnuradio/gpudsp/device.h>

#include <stdexcept>

namespace gr::gpudsp {

#ifdef GPUDSP_WITH_CUDA
constexpr bool with_cuda = true;
#else
constexpr bool with_cuda = false;
#endif

std::unique_ptr<device> make_cpu_device();
std::unique_ptr<device> make_fake_device(int index);
std::unique_ptr<device> make_cuda_device(int index);

/// Why no GPU can be used, with the remedy; empty when one can.
GPUDSP_API std::string cuda_obstacle();

struct cuda_facts {
    std::string runtime, driver, architectures;
    int gpus = 0;
};
GPUDSP_API cuda_facts query_cuda();

/// Of the current GPU.
struct cuda_resources {
    int multiprocessors = 0;
    int shared_bytes = 0; ///< the most for one thread block
    int architecture = 0; ///< such as 90
};
GPUDSP_API cuda_resources query_resources();
/// The current GPU's own, whatever the tests pretend.
int card_architecture();
/// Throws if a thread block cannot have this much.
void require_shared_memory(size_t bytes);

/// Makes the fake devices fail their nth allocation, copy or launch from now; 0 for never.
/// Returns how many the last countdown had left.
GPUDSP_API int64_t fail_fake_operation(int64_t nth);

GPUDSP_API std::runtime_error out_of_memory(const device& on, size_t bytes_needed);

/// For results that a kernel writes straight into host memory.
void count_download(size_t bytes);

} // namespace gr::gpudsp
