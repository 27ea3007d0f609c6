#include "base/notify.h"
#include "base/text.h"
#include "device/backends.h"
#include "device/host_memory.h"

#include <gnuradio/gpudsp/generate.h>

#include <atomic>
#include <cstdlib>
#include <iostream>
#include <map>
#include <mutex>

namespace gr::gpudsp {
namespace {

std::atomic<uint64_t> bytes_uploaded{0}, bytes_downloaded{0};

std::string automatic_choice()
{
    static const std::string choice = [] {
        const std::string obstacle = cuda_obstacle();
        if (obstacle.empty())
            return "cuda";
        notify("using the CPU, because " + obstacle);
        return "cpu";
    }();
    return choice;
}

/// N for "family:N", 0 for "family", else -1.
int index_in(const std::string& family, const std::string& name)
{
    if (name == family)
        return 0;
    const size_t digits = family.size() + 1;
    const bool numbered = name.rfind(family + ":", 0) == 0 && name.size() > digits &&
                          name.size() <= digits + 4 &&
                          name.find_first_not_of("0123456789", digits) == std::string::npos;
    return numbered ? std::stoi(name.substr(digits)) : -1;
}

template <class Make>
device& opened_once(const std::string& key, Make make)
{
    static std::mutex mutex;
    // Never destroyed: blocks may outlive static objects.
    static auto& devices = *new std::map<std::string, std::unique_ptr<device>>;
    const std::lock_guard lock(mutex);
    auto& slot = devices[key];
    if (!slot)
        slot = make();
    return *slot;
}

} // namespace

device& device::open(const std::string& name)
{
    const char* from_environment = std::getenv("GPUDSP_DEVICE");
    std::string wanted = name.empty() && from_environment ? from_environment : name;
    if (wanted.empty() || wanted == "auto")
        wanted = automatic_choice();

    if (wanted == "cpu")
        return opened_once(wanted, make_cpu_device);
    if (const int index = index_in("cuda", wanted); index >= 0)
        return opened_once(text("cuda:", index), [&] {
            if (const std::string obstacle = cuda_obstacle(); !obstacle.empty())
                throw std::runtime_error(text("cannot use device \"", wanted, "\": ", obstacle));
            return make_cuda_device(index);
        });
#ifdef GPUDSP_WITH_FAKE_DEVICE
    if (const int index = index_in("fake", wanted); index >= 0)
        return opened_once(text("fake:", index), [&] { return make_fake_device(index); });
#endif
    throw std::invalid_argument(text(name.empty() ? "GPUDSP_DEVICE" : "device", " is \"", wanted,
                                     "\"; it must be auto, cpu, cuda or cuda:N"));
}

size_t device::ring_granule() const { return page_bytes(); }

memory device::pin(char* host, size_t /*bytes*/)
{
    return {host, [](char*) {}};
}

void queue::upload(void* to, const void* from, size_t bytes)
{
    copy(to, from, bytes);
    if (crosses_bus())
        bytes_uploaded += bytes;
}

void queue::download(void* to, const void* from, size_t bytes)
{
    copy(to, from, bytes);
    if (crosses_bus())
        count_download(bytes);
}

void count_download(size_t bytes) { bytes_downloaded += bytes; }

transfer_totals transferred() { return {bytes_uploaded, bytes_downloaded}; }

std::runtime_error out_of_memory(const device& on, size_t bytes_needed)
{
    return std::runtime_error(text("out of memory on ", on.name(), ": ", bytes_needed,
                                   " bytes needed, ", on.free_bytes(), " bytes free"));
}

void notify(const std::string& message) { std::cerr << "gpudsp: " + message + "\n"; }

bool detail::has_avx2()
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    return false;
#endif
}

} // namespace gr::gpudsp
