#pragma once

#include <gnuradio/gpudsp/device.h>

#include <cuda_runtime.h>

namespace gr::gpudsp {

/// Throws std::runtime_error, naming `action`, unless `status` is cudaSuccess.
GPUDSP_API void check_cuda(cudaError_t status, const char* action);

struct launch_shape {
    int64_t blocks;
    int threads;
    size_t shared_bytes = 0;
};

namespace detail {

GPUDSP_API void allow_shared_memory(const void* kernel, size_t bytes);

} // namespace detail

/// Starts a kernel on a CUDA queue, and checks that it started.
template <class... Parameters, class... Arguments>
void launch(queue& on, void (*kernel)(Parameters...), launch_shape shape,
            const Arguments&... arguments)
{
    // Beyond 48 KiB, with the kernel's own arrays, shared memory must be asked for.
    constexpr size_t default_shared_limit = 32 << 10;
    if (shape.blocks == 0)
        return;
    if (shape.blocks < 0 || shape.blocks > INT32_MAX)
        check_cuda(cudaErrorInvalidConfiguration, "launching a kernel of too many blocks");
    if (shape.shared_bytes > default_shared_limit)
        detail::allow_shared_memory(reinterpret_cast<const void*>(kernel), shape.shared_bytes);
    if (cudaFuncAttributes unused; on.is_dry_run())
        return check_cuda(cudaFuncGetAttributes(&unused, reinterpret_cast<const void*>(kernel)),
                          "loading a kernel");
    cudaLaunchConfig_t config{};
    config.gridDim = dim3(unsigned(shape.blocks));
    config.blockDim = dim3(shape.threads);
    config.dynamicSmemBytes = shape.shared_bytes;
    config.stream = static_cast<cudaStream_t>(on.cuda_stream());
    check_cuda(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a kernel");
}

#ifdef __CUDACC__
/// The shared memory that launch_shape asked for.
template <class S>
__device__ __forceinline__ S* shared_array()
{
    extern __shared__ __align__(16) char shared_bytes[];
    return reinterpret_cast<S*>(shared_bytes);
}
#endif

} // namespace gr::gpudsp
