#include "device/kernel_cache.h"

#include "base/text.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>
#include <vector>

namespace gr::gpudsp {
namespace {

namespace fs = std::filesystem;

/// Empty if the user has no folder for caches.
fs::path file_for(const std::string& key)
{
    const char *caches = std::getenv("XDG_CACHE_HOME"), *home = std::getenv("HOME");
    const fs::path folder = caches && *caches ? fs::path(caches)
                            : home && *home   ? fs::path(home) / ".cache"
                                              : fs::path();
    return folder.empty() ? folder
                          : folder / "gpudsp" / text(std::hash<std::string>{}(key), ".kernel");
}

/// A file's first line. It fails for another kernel's file as it does for a damaged one.
std::string checksum(const std::string& key, const std::string& code)
{
    return text(std::hash<std::string>{}(key + code));
}

/// Removes the kernels that were used longest ago, until the rest fit the limit.
void trim(const fs::path& folder)
{
    constexpr uintmax_t max_bytes = 512 << 20; // several thousand kernels
    std::error_code gone;                      // another process may be trimming too
    std::vector<std::pair<fs::file_time_type, fs::path>> kernels;
    for (fs::directory_iterator each(folder, gone), end; each != end; each.increment(gone))
        if (each->path().extension() == ".kernel")
            kernels.emplace_back(each->last_write_time(gone), each->path());
    std::sort(kernels.rbegin(), kernels.rend());
    uintmax_t kept = 0;
    for (const auto& [used, path] : kernels)
        if (const uintmax_t bytes = fs::file_size(path, gone); !gone && (kept += bytes) > max_bytes)
            fs::remove(path, gone);
}

} // namespace

std::optional<std::string> read_cached_kernel(const std::string& key)
{
    constexpr uintmax_t larger_than_any_kernel = 16 << 20;
    const fs::path path = file_for(key);
    std::error_code not_a_file;
    if (fs::file_size(path, not_a_file) > larger_than_any_kernel || not_a_file)
        return {};
    std::error_code is_read_only;
    fs::last_write_time(path, fs::file_time_type::clock::now(), is_read_only); // for trim()
    std::ifstream file(path, std::ios::binary);
    std::string stored_checksum;
    std::getline(file, stored_checksum);
    std::string code = text(file.rdbuf());
    return stored_checksum == checksum(key, code) ? std::optional(std::move(code)) : std::nullopt;
}

void write_cached_kernel(const std::string& key, const std::string& code)
{
    const fs::path path = file_for(key);
    if (path.empty())
        return;
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    // Others may be reading or writing the same kernel.
    const fs::path draft = text(path.string(), '.', getpid(), '.', std::this_thread::get_id());
    std::ofstream(draft, std::ios::binary) << checksum(key, code) << '\n' << code;
    fs::rename(draft, path, ignored);
    fs::remove(draft, ignored);
    trim(path.parent_path());
}

} // namespace gr::gpudsp
