#include "device/cuda_ring.h"

#include "device/cuda_driver.h"

namespace gr::gpudsp {
namespace {

CUmemAllocationProp memory_of(int gpu)
{
    CUmemAllocationProp properties{};
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, gpu};
    return properties;
}

struct mapping {
    mapping(int gpu, size_t bytes) : gpu(gpu), bytes(bytes) {}
    mapping(const mapping&) = delete;
    mapping& operator=(const mapping&) = delete;
    ~mapping()
    {
        // Unlike cudaFree, unmapping does not wait for kernels.
        int current = gpu;
        cudaGetDevice(&current);
        cudaSetDevice(gpu);
        cudaDeviceSynchronize();
        for (int half = 0; half < halves; half++)
            unmap(start + half * bytes, bytes);
        if (start)
            free_addresses(start, 2 * bytes);
        if (handle)
            release(handle);
        cudaSetDevice(current);
    }

    decltype(cuMemUnmap)* unmap = DRIVER(cuMemUnmap);
    decltype(cuMemAddressFree)* free_addresses = DRIVER(cuMemAddressFree);
    decltype(cuMemRelease)* release = DRIVER(cuMemRelease);
    int gpu, halves = 0;
    size_t bytes;
    CUmemGenericAllocationHandle handle = 0;
    CUdeviceptr start = 0;
};

} // namespace

size_t cuda_ring_granule(int gpu)
{
    const CUmemAllocationProp properties = memory_of(gpu);
    size_t granule = 0;
    check_driver(DRIVER(cuMemGetAllocationGranularity)(&granule, &properties,
                                                       CU_MEM_ALLOC_GRANULARITY_MINIMUM),
                 "asking for the page size");
    return granule;
}

memory allocate_cuda_ring(int gpu, size_t bytes)
{
    const CUmemAllocationProp properties = memory_of(gpu);
    auto ring = std::make_shared<mapping>(gpu, bytes);
    const CUresult created = DRIVER(cuMemCreate)(&ring->handle, bytes, &properties, 0);
    if (created == CUDA_ERROR_OUT_OF_MEMORY)
        return nullptr;
    check_driver(created, "allocating a buffer");
    check_driver(DRIVER(cuMemAddressReserve)(&ring->start, 2 * bytes, 0, 0, 0),
                 "reserving addresses");
    for (; ring->halves < 2; ring->halves++)
        check_driver(
            DRIVER(cuMemMap)(ring->start + ring->halves * bytes, bytes, 0, ring->handle, 0),
            "mapping a buffer");
    const CUmemAccessDesc access{properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    check_driver(DRIVER(cuMemSetAccess)(ring->start, 2 * bytes, &access, 1), "opening a buffer");
    return {ring, reinterpret_cast<char*>(ring->start)}; // NOLINT(performance-no-int-to-ptr)
}

} // namespace gr::gpudsp
