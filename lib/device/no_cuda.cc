#include "device/backends.h"
#include "device/compiled_kernel.h"
#include "device/compiler_facts.h"
#include "device/profiler_range.h"

namespace gr::gpudsp {

std::string cuda_obstacle()
{
    return "this build has no CUDA code; install the CUDA toolkit (12.0 or later) and build again";
}

std::string compiler_obstacle() { return "this build has no CUDA code"; }

cuda_facts query_cuda() { return {}; }

cuda_resources query_resources() { return {}; }

std::unique_ptr<device> make_cuda_device(int /*index*/)
{
    throw std::runtime_error(cuda_obstacle());
}

std::optional<cuda_resources> compiler_target(const device& /*on*/) { return {}; }

const compiled_kernel& compile_kernel(const device& /*on*/, const kernel_recipe& /*recipe*/)
{
    throw std::logic_error(cuda_obstacle());
}

profiler_range::profiler_range(const char* /*name*/) {}
profiler_range::~profiler_range() = default;

} // namespace gr::gpudsp
