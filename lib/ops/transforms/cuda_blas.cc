// Large twiddle matrices, by cuBLAS. It is half a gigabyte, so it is loaded only when one is made.

#include "ops/transforms/twiddle.h"

#include <cublas_v2.h>
#include <dlfcn.h>

namespace gr::gpudsp {
namespace {

template <class Function>
Function* blas_function(const char* name)
{
    static const std::string file = text("libcublas.so.", CUBLAS_VER_MAJOR);
    void* library = dlopen(file.c_str(), RTLD_LAZY);
    void* found = library ? dlsym(library, name) : nullptr;
    if (!found)
        throw std::runtime_error(text("a twiddle matrix of over ", largest_small_matrix,
                                      " rows or channels needs cuBLAS: ", dlerror()));
    return reinterpret_cast<Function*>(found);
}
#define CUBLAS(function) blas_function<decltype(function)>(#function)

// The header overloads these two for C++, so decltype cannot name them.
using gemm_signature = cublasStatus_t(cublasHandle_t, cublasOperation_t, cublasOperation_t, int,
                                      int, int, const void*, const void*, cudaDataType, int,
                                      const void*, cudaDataType, int, const void*, void*,
                                      cudaDataType, int, cublasComputeType_t, cublasGemmAlgo_t);
using batched_gemm_signature = cublasStatus_t(cublasHandle_t, cublasOperation_t, cublasOperation_t,
                                              int, int, int, const void*, const void*, cudaDataType,
                                              int, long long, const void*, cudaDataType, int,
                                              long long, const void*, void*, cudaDataType, int,
                                              long long, int, cublasComputeType_t,
                                              cublasGemmAlgo_t);

void check_blas(cublasStatus_t status)
{
    if (status != CUBLAS_STATUS_SUCCESS)
        throw std::runtime_error(text("cuBLAS failed: ", CUBLAS(cublasGetStatusString)(status)));
}

} // namespace

std::shared_ptr<void> open_blas(queue& on)
{
    cublasHandle_t handle = nullptr;
    check_blas(CUBLAS(cublasCreate_v2)(&handle));
    const std::shared_ptr<cublasContext> owned(handle, CUBLAS(cublasDestroy_v2));
    check_blas(CUBLAS(cublasSetStream_v2)(handle, static_cast<cudaStream_t>(on.cuda_stream())));
    return owned;
}

template <class T>
void launch_blas_twiddle(void* blas, const twiddle_job<T>& job)
{
    constexpr bool single = std::is_same_v<T, float>;
    constexpr cudaDataType type = single ? CUDA_C_32F : CUDA_C_64F;
    constexpr cublasComputeType_t arithmetic = single ? CUBLAS_COMPUTE_32F : CUBLAS_COMPUTE_64F;
    static const auto gemm = blas_function<gemm_signature>("cublasGemmEx");
    static const auto batched_gemm =
        blas_function<batched_gemm_signature>("cublasGemmStridedBatchedEx");
    auto* handle = static_cast<cublasHandle_t>(blas);
    const cx<T> one{1, 0}, zero{};
    const int rows = int(job.rows), channels = int(job.channels), frame = int(job.frame);
    // cuBLAS is column-major, so it sees every matrix transposed.
    in_pieces(job.items, 1 << 24, [&](int64_t first, int64_t count) {
        const cx<T>* in = job.in + first * channels * frame;
        cx<T>* out = job.out + first * rows * frame;
        if (frame == 1)
            check_blas(gemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, rows, int(count), channels, &one,
                            job.matrix, type, channels, in, type, channels, &zero, out, type, rows,
                            arithmetic, CUBLAS_GEMM_DEFAULT));
        else
            check_blas(batched_gemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, frame, rows, channels, &one,
                                    in, type, frame, job.channels * frame, job.matrix, type,
                                    channels, 0, &zero, out, type, frame, job.rows * frame,
                                    int(count), arithmetic, CUBLAS_GEMM_DEFAULT));
    });
}

template void launch_blas_twiddle(void*, const twiddle_job<float>&);
template void launch_blas_twiddle(void*, const twiddle_job<double>&);

} // namespace gr::gpudsp
