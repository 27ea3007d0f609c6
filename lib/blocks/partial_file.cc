#include "blocks/partial_file.h"

#include "device/text.h"

#include <stdio_ext.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

namespace gr::gpudsp {
namespace {

std::runtime_error write_error(const std::string& path, int cause)
{
    return std::runtime_error(
        text("cannot write ", path, ": ", std::generic_category().message(cause)));
}

void require(bool succeeded, const std::string& path)
{
    if (!succeeded)
        throw write_error(path, errno);
}

} // namespace

void partial_file::require_writable(const std::string& path)
{
    require(access(std::filesystem::path(path).parent_path().c_str(), W_OK) == 0, path);
}

partial_file::partial_file(const std::string& path, int64_t kept_bytes)
    : d_path(path), d_kept_bytes(kept_bytes)
{
    const std::string partial = name_for(path);
    const auto open_alone = [&] {
        d_file.reset(std::fopen(partial.c_str(), "abe"));
        require(d_file != nullptr, path);
        // Other errors mean that the file system has no locks.
        if (flock(fileno(d_file.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
            throw std::runtime_error(text("cannot write ", path, ": another sink is writing it"));
    };
    open_alone();
    if (kept_bytes > 0) {
        if (std::rename(path.c_str(), partial.c_str()) != 0) {
            const int cause = errno;
            std::remove(partial.c_str());
            throw write_error(path, cause);
        }
        open_alone();
    }
    require(ftruncate(fileno(d_file.get()), kept_bytes) == 0, path);
}

partial_file::~partial_file()
{
    if (!d_file)
        return;
    __fpurge(d_file.get());
    if (d_kept_bytes == 0)
        std::remove(name_for(d_path).c_str());
    else if (ftruncate(fileno(d_file.get()), d_kept_bytes) == 0)
        std::rename(name_for(d_path).c_str(), d_path.c_str());
}

void partial_file::write(const void* data, size_t bytes)
{
    require(std::fwrite(data, 1, bytes, d_file.get()) == bytes, d_path);
}

void partial_file::flush()
{
    // Network file systems report a full disk only when a descriptor is closed.
    require(std::fflush(d_file.get()) == 0 && close(dup(fileno(d_file.get()))) == 0, d_path);
}

void partial_file::publish()
{
    flush();
    require(std::rename(name_for(d_path).c_str(), d_path.c_str()) == 0, d_path);
    d_file.reset();
}

} // namespace gr::gpudsp
