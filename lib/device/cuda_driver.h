#pragma once

#include "device/text.h"

#include <gnuradio/gpudsp/launch.h>

#include <cuda.h>

#include <stdexcept>

namespace gr::gpudsp {

// Looked up at run time, so that the library loads on a machine without a driver.
template <class Function>
Function* driver_function(const char* name)
{
    void* found = nullptr;
#if CUDART_VERSION >= 12050
    check_cuda(cudaGetDriverEntryPointByVersion(name, &found, 12000, cudaEnableDefault), name);
#else
    check_cuda(cudaGetDriverEntryPoint(name, &found, cudaEnableDefault), name);
#endif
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
