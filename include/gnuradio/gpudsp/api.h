#pragma once

#define GPUDSP_API __attribute__((visibility("default")))

/// Marks a function that runs on the host and on the GPU.
#ifdef __CUDACC__
#define GPUDSP_HD __host__ __device__ __forceinline__
#else
#define GPUDSP_HD inline
#endif

#ifdef __CUDA_ARCH__
#define GPUDSP_UNROLL _Pragma("unroll")
#else
#define GPUDSP_UNROLL
#endif
