#pragma once

/// Before a short loop over arrays. A GPU needs it unrolled, to keep them in registers, and GCC
/// vectorises it only if it is not.
#if defined(__CUDA_ARCH__)
#define GPUDSP_VECTOR_LOOP _Pragma("unroll")
#elif defined(__CUDACC__)
#define GPUDSP_VECTOR_LOOP _Pragma("nv_diag_suppress 1675") _Pragma("GCC unroll 1")
#else
#define GPUDSP_VECTOR_LOOP _Pragma("GCC unroll 1")
#endif
