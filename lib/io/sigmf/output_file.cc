#include "io/sigmf/output_file.h"

#include "base/text.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <system_error>

namespace gr::gpudsp {

void require_written(bool succeeded, const std::string& path)
{
    if (!succeeded)
        throw std::runtime_error(
            text("cannot write ", path, ": ", std::generic_category().message(errno)));
}

output_file::output_file(const std::string& path, std::string shown_path)
    : d_shown_path(std::move(shown_path)),
      d_descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666))
{
    require_written(d_descriptor >= 0, d_shown_path);
}

output_file::~output_file() { close(d_descriptor); }

void output_file::lock()
{
    // Other errors mean that the file system has no locks.
    if (flock(d_descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        throw std::runtime_error(
            text("cannot write ", d_shown_path, ": another sink is writing it"));
}

void output_file::write_at(int64_t position, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t written = pwrite(d_descriptor, bytes.data(), bytes.size(), position);
        require_written(written >= 0 || errno == EINTR, d_shown_path);
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
        position += std::max<ssize_t>(written, 0);
    }
}

void output_file::copy_from(const output_file& source, int64_t begin, int64_t end, int64_t position)
{
    std::string chunk(std::min<int64_t>(end - begin, 1 << 20), 0);
    for (int64_t at = begin; at < end;) {
        const ssize_t got = pread(source.d_descriptor, chunk.data(),
                                  std::min<int64_t>(end - at, int64_t(chunk.size())), at);
        require_written(got > 0, d_shown_path);
        write_at(position + (at - begin), {chunk.data(), size_t(got)});
        at += got;
    }
}

void output_file::truncate(int64_t bytes)
{
    require_written(ftruncate(d_descriptor, bytes) == 0, d_shown_path);
}

int64_t output_file::size() const { return lseek(d_descriptor, 0, SEEK_END); }

void output_file::check_written() const
{
    // Network file systems report a full disk only when a descriptor is closed.
    require_written(close(dup(d_descriptor)) == 0, d_shown_path);
}

} // namespace gr::gpudsp
