#pragma once

// Declares what nvcc builds in, so that clang-tidy can read kernels as plain C++.

#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>

#include <cmath>
#include <cstring>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <sstream>

// NOLINTBEGIN
#define __CUDACC__
#undef __launch_bounds__
#define __launch_bounds__(...)
#undef __grid_constant__
#define __grid_constant__
#undef __noinline__
#define __noinline__
#undef __forceinline__
#define __forceinline__ inline

void __syncthreads();
void __syncwarp();
unsigned __umulhi(unsigned, unsigned);
unsigned atomicInc(unsigned*, unsigned);
unsigned atomicExch(unsigned*, unsigned);
unsigned atomicAdd(unsigned*, unsigned);
float atomicAdd(float*, float);
double atomicAdd(double*, double);
template <class T>
T __shfl_sync(unsigned, T, int);
template <class T>
T __shfl_up_sync(unsigned, T, int);
template <class T>
T __shfl_xor_sync(unsigned, T, int);
// NOLINTEND
