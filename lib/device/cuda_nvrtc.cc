// NVRTC is 100 MB, and optional, so it is loaded only when a GPU is opened.

#include "device/cuda_nvrtc.h"

#include "base/text.h"
#include "device/residency.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <nvrtc.h>

#include <algorithm>

namespace gr::gpudsp {
namespace {

void* library()
{
    static void* const opened =
        dlopen(text("libnvrtc.so.", CUDART_VERSION / 1000).c_str(), RTLD_LAZY);
    return opened;
}
#define NVRTC(function) (reinterpret_cast<decltype(function)*>(dlsym(library(), #function)))

/// NVRTC has no standard library, and this is all that our kernels take from it.
const std::vector<embedded_header> standard_headers{
    {"cstdint", "using int8_t = signed char; using uint8_t = unsigned char;\n"
                "using int16_t = short; using uint16_t = unsigned short;\n"
                "using int32_t = int; using uint32_t = unsigned;\n"
                "using int64_t = long long; using uint64_t = unsigned long long;\n"},
    {"cfloat", "#define FLT_MIN 0x1p-126f\n#define FLT_MAX 0x1.fffffep127f\n"},
    {"cmath", ""},
    {"cstring", ""}};

void check_nvrtc(nvrtcResult status, const std::string& log = "")
{
    if (status != NVRTC_SUCCESS)
        throw std::runtime_error(text(
            "NVRTC could not compile a kernel: ", NVRTC(nvrtcGetErrorString)(status), ' ', log));
}

std::string log_of(nvrtcProgram program)
{
    size_t bytes = 0;
    check_nvrtc(NVRTC(nvrtcGetProgramLogSize)(program, &bytes));
    std::vector<char> log(bytes + 1);
    check_nvrtc(NVRTC(nvrtcGetProgramLog)(program, log.data()));
    return log.data();
}

} // namespace

int nvrtc_architecture_for(int card)
{
    static const std::vector<int> supported = [] {
        int count = 0;
        if (library())
            check_nvrtc(NVRTC(nvrtcGetNumSupportedArchs)(&count));
        std::vector<int> all(count);
        if (count > 0)
            check_nvrtc(NVRTC(nvrtcGetSupportedArchs)(all.data()));
        return all;
    }();
    const auto beyond = std::upper_bound(supported.begin(), supported.end(), card);
    return beyond == supported.begin() ? 0 : *(beyond - 1);
}

std::string nvrtc_version()
{
    int major = 0, minor = 0;
    check_nvrtc(NVRTC(nvrtcVersion)(&major, &minor));
    return text(major, '.', minor);
}

std::string kernel_source(const kernel_recipe& recipe, const cuda_resources& target)
{
    const int resident = resident_blocks_for(recipe.threads, recipe.registers, recipe.shared_bytes,
                                             target.shared_bytes);
    return text("#include \"", recipe.header, "\"\n",                           //
                "namespace gr::gpudsp { using chosen = ", recipe.type, "; }\n", //
                "extern \"C\" __global__ void __launch_bounds__(", recipe.threads, ", ", resident,
                ")\n", "kernel(const __grid_constant__ gr::gpudsp::chosen::job job)\n",
                "{ gr::gpudsp::chosen::run(job); }\n");
}

std::string compile_source(const std::string& source, int architecture, bool as_ptx)
{
    std::vector<const char*> names, texts;
    for (const auto* headers : {&standard_headers, &kernel_headers()})
        for (const embedded_header& each : *headers) {
            names.push_back(each.name);
            texts.push_back(each.text);
        }
    nvrtcProgram program = nullptr;
    check_nvrtc(NVRTC(nvrtcCreateProgram)(&program, source.c_str(), "kernel.cu", int(names.size()),
                                          texts.data(), names.data()));
    const std::shared_ptr<nvrtcProgram> destroys(&program, NVRTC(nvrtcDestroyProgram));
    const std::string target =
        text("--gpu-architecture=", as_ptx ? "compute_" : "sm_", architecture);
    const std::vector<const char*> options{target.c_str(), "--std=c++17", "-default-device"};
    const nvrtcResult status =
        NVRTC(nvrtcCompileProgram)(program, int(options.size()), options.data());
    check_nvrtc(status, log_of(program));
    size_t bytes = 0;
    check_nvrtc((as_ptx ? NVRTC(nvrtcGetPTXSize) : NVRTC(nvrtcGetCUBINSize))(program, &bytes));
    std::string code(bytes, 0);
    check_nvrtc((as_ptx ? NVRTC(nvrtcGetPTX) : NVRTC(nvrtcGetCUBIN))(program, code.data()));
    return code;
}

} // namespace gr::gpudsp
