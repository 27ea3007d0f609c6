// NVRTC is 100 MB, and optional, so it is loaded only when a GPU is opened.

#include "device/cuda_nvrtc.h"

#include "base/text.h"
#include "device/compiler_facts.h"
#include "device/kernel_cache.h"
#include "device/pretence.h"
#include "device/residency.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <link.h>
#include <nvrtc.h>

#include <algorithm>
#include <filesystem>

namespace gr::gpudsp {
namespace {

namespace fs = std::filesystem;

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

const std::vector<int>& supported_architectures()
{
    static const std::vector<int> supported = [] {
        int count = 0;
        check_nvrtc(NVRTC(nvrtcGetNumSupportedArchs)(&count));
        std::vector<int> all(count);
        check_nvrtc(NVRTC(nvrtcGetSupportedArchs)(all.data()));
        return all;
    }();
    return supported;
}

std::string version()
{
    int major = 0, minor = 0;
    check_nvrtc(NVRTC(nvrtcVersion)(&major, &minor));
    return text(major, '.', minor);
}

fs::path file_of(void* opened)
{
    link_map* map = nullptr;
    return opened && dlinfo(opened, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : "";
}

/// NVRTC opens this library by its name alone, which fails in a toolkit that only our RUNPATH
/// names. One that is open already is found.
void* builtins()
{
    static void* const opened =
        dlopen(file_of(library()).replace_filename("libnvrtc-builtins.so." + version()).c_str(),
               RTLD_LAZY);
    return opened;
}

/// Changes when the library is replaced, as by a patch release.
std::string stamp_of(void* opened)
{
    const fs::path file = file_of(opened);
    std::error_code absent;
    return text(file, ' ', fs::file_size(file, absent), ' ',
                fs::last_write_time(file, absent).time_since_epoch().count());
}

/// Even an empty kernel takes a tenth of a second, so its success is kept in the cache.
void try_compiling()
{
    const std::string source = "__global__ void kernel() {}", key = nvrtc_identity() + source;
    if (!read_cached_kernel(key))
        write_cached_kernel(key, compile_source(source, supported_architectures().back(), false));
}

} // namespace

std::string compiler_obstacle()
{
    static const std::string obstacle = []() -> std::string {
        if (!library() || pretends("no-nvrtc"))
            return "NVRTC is not installed";
        try {
            try_compiling();
            return "";
        } catch (const std::runtime_error& error) {
            return error.what();
        }
    }();
    return obstacle;
}

int nvrtc_architecture_for(int card)
{
    if (!compiler_obstacle().empty())
        return 0;
    const std::vector<int>& supported = supported_architectures();
    const auto beyond = std::upper_bound(supported.begin(), supported.end(), card);
    return beyond == supported.begin() ? 0 : *(beyond - 1);
}

std::string nvrtc_identity()
{
    static const std::string identity =
        text(version(), ' ', stamp_of(library()), ' ', stamp_of(builtins()));
    return identity;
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
    builtins();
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
