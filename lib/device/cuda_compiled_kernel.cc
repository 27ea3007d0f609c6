#include "device/compiled_kernel.h"

#include "device/cuda_driver.h"
#include "device/cuda_nvrtc.h"
#include "device/kernel_cache.h"

#include <map>
#include <mutex>

namespace gr::gpudsp {
namespace {

std::string code_for(const kernel_recipe& recipe, const cuda_resources& target)
{
    const std::string source = kernel_source(recipe, target);
    const int architecture = nvrtc_architecture_for(target.architecture);
    const bool as_ptx = architecture != card_architecture();
    const std::string key = text(kernel_headers_digest(), ' ', nvrtc_identity(), ' ', architecture,
                                 ' ', as_ptx, ' ', source);
    if (auto cached = read_cached_kernel(key))
        return *std::move(cached);
    std::string code = compile_source(source, architecture, as_ptx);
    write_cached_kernel(key, code);
    return code;
}

/// It stays loaded until the process ends.
class cuda_kernel final : public compiled_kernel {
public:
    explicit cuda_kernel(const kernel_recipe& recipe)
        : d_threads(recipe.threads), d_shared_bytes(recipe.shared_bytes)
    {
        const char* action = "loading a compiled kernel";
        const cuda_resources target = query_resources();
        require_shared_memory(d_shared_bytes);
        CUmodule module = nullptr;
        check_driver(DRIVER(cuModuleLoadData)(&module, code_for(recipe, target).data()), action);
        check_driver(DRIVER(cuModuleGetFunction)(&d_function, module, "kernel"), action);
        check_driver(DRIVER(cuFuncSetAttribute)(d_function,
                                                CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                                d_shared_bytes),
                     action);
        check_driver(DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor)(&d_resident, d_function,
                                                                         d_threads, d_shared_bytes),
                     action);
        d_resident *= target.multiprocessors;
    }

private:
    int resident_blocks() const override { return d_resident; }
    void enqueue(queue& on, int64_t blocks, const void* job, size_t /*job_bytes*/) const override
    {
        static const auto launch_kernel = DRIVER(cuLaunchKernel);
        if (blocks > INT32_MAX)
            check_cuda(cudaErrorInvalidConfiguration, "launching a kernel of too many blocks");
        void* argument = const_cast<void*>(job);
        check_driver(launch_kernel(d_function, unsigned(blocks), 1, 1, d_threads, 1, 1,
                                   d_shared_bytes, static_cast<CUstream>(on.cuda_stream()),
                                   &argument, nullptr),
                     "launching a kernel");
    }

    int d_threads, d_shared_bytes, d_resident = 0;
    CUfunction d_function = nullptr;
};

} // namespace

std::optional<cuda_resources> compiler_target(const device& on)
{
    if (!on.is_cuda())
        return {};
    const cuda_resources target = query_resources();
    return nvrtc_architecture_for(target.architecture) ? std::optional(target) : std::nullopt;
}

const compiled_kernel& compile_kernel(const device& on, const kernel_recipe& recipe)
{
    struct entry {
        std::mutex compiling; // of this one alone, so that running blocks go on meanwhile
        std::unique_ptr<cuda_kernel> kernel;
    };
    static std::mutex mutex;
    static auto& known = *new std::map<std::pair<const device*, std::string>, entry>;
    std::unique_lock lock(mutex);
    entry& found = known[{&on, recipe.type}];
    lock.unlock();
    const std::lock_guard compiling(found.compiling);
    if (!found.kernel)
        found.kernel = std::make_unique<cuda_kernel>(recipe);
    return *found.kernel;
}

} // namespace gr::gpudsp
