#include "device/backends.h"
#include "device/host_memory.h"

#include <unistd.h>

#include <cstring>
#include <fstream>

namespace gr::gpudsp {
namespace {

/// What follows "key:" in a file of /proc.
std::string proc_value(const char* path, const std::string& key)
{
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);)
        if (const size_t colon = line.find(": "); line.rfind(key, 0) == 0 && colon < line.size())
            return line.substr(colon + 2);
    return {};
}

class past_event : public event {
    void wait() override {}
    bool done() override { return true; }
};

class cpu_queue : public queue {
    void copy(void* to, const void* from, size_t bytes) override
    {
        if (bytes && !is_dry_run())
            std::memcpy(to, from, bytes);
    }
    void zero(void* to, size_t bytes) override
    {
        if (bytes)
            std::memset(to, 0, bytes);
    }
    void call(std::function<void()> task) override
    {
        if (!is_dry_run())
            task();
    }
    event_ptr record() override { return d_past; }
    void wait_for(event& /*other*/) override {}
    void finish() override {}
    bool crosses_bus() const override { return false; }

    event_ptr d_past = std::make_shared<past_event>();
};

class cpu_device : public device {
    std::string name() const override { return "cpu"; }
    std::string description() const override
    {
        const std::string model = proc_value("/proc/cpuinfo", "model name");
        return model.empty() ? "CPU" : model;
    }
    bool is_host() const override { return true; }
    size_t total_bytes() const override { return sysconf(_SC_PHYS_PAGES) * page_bytes(); }
    size_t free_bytes() const override
    {
        const std::string kibibytes = proc_value("/proc/meminfo", "MemAvailable");
        return kibibytes.empty() ? total_bytes() : std::stoull(kibibytes) << 10;
    }
    std::unique_ptr<queue> make_queue() override { return std::make_unique<cpu_queue>(); }
    memory allocate(size_t bytes) override { return allocate_host(bytes); }
    memory allocate_ring(size_t bytes) override { return allocate_host_ring(bytes); }
};

} // namespace

std::unique_ptr<device> make_cpu_device() { return std::make_unique<cpu_device>(); }

} // namespace gr::gpudsp
