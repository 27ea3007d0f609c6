#include "device/host_memory.h"

#include "device/backends.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <system_error>

namespace gr::gpudsp {
namespace {

// Linux promises memory that it lacks, and kills the process that touches it.
void require_room(size_t bytes)
{
    constexpr size_t worth_asking = size_t(64) << 20;
    if (bytes > worth_asking && bytes > device::open("cpu").free_bytes())
        throw out_of_memory(device::open("cpu"), bytes);
}

} // namespace

size_t page_bytes() { return size_t(sysconf(_SC_PAGESIZE)); }

memory allocate_host(size_t bytes)
{
    require_room(bytes);
    void* start = nullptr;
    if (posix_memalign(&start, page_bytes(), bytes) != 0)
        throw out_of_memory(device::open("cpu"), bytes);
    // Huge pages, where the system grants them, halve the time to touch and pin a large array.
    if (bytes >= size_t(4) << 20)
        madvise(start, bytes, MADV_HUGEPAGE);
    return {static_cast<char*>(start), std::free};
}

memory allocate_host_ring(size_t bytes)
{
    require_room(bytes);
    void* start = mmap(nullptr, 2 * bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        throw out_of_memory(device::open("cpu"), bytes);
    memory ring(static_cast<char*>(start), [bytes](char* at) { munmap(at, 2 * bytes); });

    const int file = memfd_create("gpudsp-ring", MFD_CLOEXEC);
    bool mapped = file >= 0 && ftruncate(file, off_t(bytes)) == 0;
    // Pages that came at their first use would slow the first lap, which lengthens paced queues.
    constexpr int flags = MAP_SHARED | MAP_FIXED | MAP_POPULATE;
    for (char* half : {ring.get(), ring.get() + bytes})
        mapped = mapped && mmap(half, bytes, PROT_READ | PROT_WRITE, flags, file, 0) == half;
    const int cause = errno;
    if (file >= 0)
        close(file);
    if (!mapped)
        throw std::system_error(cause, std::generic_category(), "mapping a host buffer");
    return ring;
}

memory pinned(device& owner, const memory& host, size_t bytes, bool* is_pinned)
{
    struct pinned_memory {
        memory host, pin; // the pin is released first
    };
    auto both = std::make_shared<pinned_memory>(pinned_memory{host, owner.pin(host.get(), bytes)});
    if (is_pinned)
        *is_pinned = both->pin != nullptr;
    return {both, host.get()};
}

} // namespace gr::gpudsp
