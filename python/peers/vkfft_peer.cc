// VkFFT as a peer for the benchmark. It links the driver, so it has a module of its own.

#define VKFFT_BACKEND 1 // CUDA
#include <vkFFT.h>

#include <pybind11/pybind11.h>

namespace {

void check(VkFFTResult status)
{
    if (status != VKFFT_SUCCESS)
        throw std::runtime_error("VkFFT failed with status " + std::to_string(status));
}

/// Forward transforms of `count` rows, on the current GPU's default stream.
class plan {
public:
    plan(uint64_t length, uint64_t count) : d_bytes(length * count * 2 * sizeof(float))
    {
        cuCtxGetDevice(&d_gpu);
        VkFFTConfiguration settings{};
        settings.FFTdim = 1;
        settings.size[0] = length;
        settings.numberBatches = count;
        settings.device = &d_gpu;
        settings.isInputFormatted = settings.makeForwardPlanOnly = 1;
        settings.inputBufferStride[0] = length;
        settings.bufferSize = settings.inputBufferSize = &d_bytes;
        check(initializeVkFFT(&d_application, settings));
    }
    ~plan() { deleteVkFFT(&d_application); }
    plan(const plan&) = delete;
    plan& operator=(const plan&) = delete;

    void run(uintptr_t in, uintptr_t out)
    {
        d_in = in;
        d_out = out;
        VkFFTLaunchParams arrays{};
        arrays.inputBuffer = reinterpret_cast<void**>(&d_in);
        arrays.buffer = reinterpret_cast<void**>(&d_out);
        check(VkFFTAppend(&d_application, -1, &arrays));
    }

private:
    // VkFFT keeps pointers to these.
    uint64_t d_bytes;
    CUdevice d_gpu = 0;
    uintptr_t d_in = 0, d_out = 0;
    VkFFTApplication d_application{};
};

} // namespace

PYBIND11_MODULE(_vkfft, module)
{
    pybind11::class_<plan>(module, "Plan")
        .def(pybind11::init<uint64_t, uint64_t>())
        .def("run", &plan::run);
}
