#pragma once

#include "base/text.h"

#include <gnuradio/gpudsp/launch.h>

#include <cuda.h>
#include <dlfcn.h>

#include <stdexcept>

namespace gr::gpudsp {

/// Looked up at run time, so that the library loads on a machine without a driver. The runtime's
/// own lookup would tie us to one minor version of it, and PyTorch may have loaded an older one.
template <class Function>
Function* driver_function(const char* name)
{
    static void* const driver = dlopen("libcuda.so.1", RTLD_LAZY);
    static const auto look_up = reinterpret_cast<decltype(cuGetProcAddress_v2)*>(
        driver ? dlsym(driver, "cuGetProcAddress_v2") : nullptr);
    constexpr int oldest_version = 12000;
    void* found = nullptr;
    if (look_up)
        look_up(name, &found, oldest_version, CU_GET_PROC_ADDRESS_DEFAULT, nullptr);
    if (!found)
        throw std::runtime_error(text("the NVIDIA driver lacks ", name, "; update it"));
    return reinterpret_cast<Function*>(found);
}
#define DRIVER(function) driver_function<decltype(function)>(#function)

inline void check_driver(CUresult status, const char* action)
{
    if (status == CUDA_ERROR_NOT_SUPPORTED)
        throw std::runtime_error("this GPU or driver lacks virtual memory management (cuMemMap), "
                                 "which gpudsp's buffers need");
    if (status == CUDA_SUCCESS)
        return;
    const char* cause = "unknown error";
    DRIVER(cuGetErrorString)(status, &cause);
    throw std::runtime_error(text("CUDA failed while ", action, ": ", cause));
}

} // namespace gr::gpudsp
