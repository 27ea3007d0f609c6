#include "ops/streams/file_sink.h"

#include "core/support.h"
#include "device/host_memory.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

namespace gr::gpudsp {
namespace {

// Only a call's first download is waited for, and the input's room comes back at its end.
constexpr int64_t pieces_per_call = 8;

int64_t piece_bytes(const device& on) { return on.is_cuda() ? 4 << 20 : 64 << 10; }

std::runtime_error error_in(const char* action, const std::string& path, int cause = errno)
{
    return std::runtime_error(
        text("cannot ", action, ' ', path, ": ", std::generic_category().message(cause)));
}

} // namespace

bool is_unheard(int descriptor)
{
    struct stat facts {};
    struct stat null_device {};
    return fstat(descriptor, &facts) == 0 &&
           (S_ISREG(facts.st_mode) ||
            (stat("/dev/null", &null_device) == 0 && S_ISCHR(facts.st_mode) &&
             facts.st_rdev == null_device.st_rdev));
}

file_sink_op::file_sink_op(const std::string& name, int64_t itemsize, const std::string& path,
                           bool appends, const std::string& device)
    : op({name, {raw_port(name, itemsize)}, {}}, device), d_appends(appends)
{
    open(path);
}

void file_sink_op::open(const std::string& path)
{
    const int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (d_appends ? O_APPEND : O_TRUNC);
    take_over(::open(path.c_str(), flags, 0664), path);
}

void file_sink_op::write_to(int descriptor, const std::string& shown_path)
{
    take_over(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), shown_path);
}

void file_sink_op::take_over(int descriptor, const std::string& shown_path)
{
    if (descriptor < 0)
        throw error_in("open", shown_path);
    close();
    d_descriptor = descriptor;
    d_path = shown_path;
    d_is_heard = !is_unheard(descriptor);
}

void file_sink_op::close()
{
    if (d_descriptor >= 0)
        ::close(std::exchange(d_descriptor, -1));
}

int64_t file_sink_op::ready(int64_t wanted)
{
    const int64_t items = pieces_per_call * piece_bytes(device()) / shape().inputs[0].item_bytes();
    return std::min(wanted, std::max<int64_t>(items, 1));
}

void file_sink_op::process(const op_call& call)
{
    if (const int64_t bytes = 2 * piece_bytes(device()); !d_pieces && !device().is_host())
        d_pieces = pinned(device(), allocate_host(bytes), bytes);
    if (queue().is_dry_run() || d_descriptor < 0)
        return;
    const int64_t bytes = call.items * shape().inputs[0].item_bytes();
    if (device().is_host())
        write(call.in<char>(), bytes);
    else
        download_and_write(call.in<char>(), bytes);
}

/// Each piece is written while the next is downloaded.
void file_sink_op::download_and_write(const char* items, int64_t bytes)
{
    const int64_t piece = piece_bytes(device());
    const auto host_memory_for = [&](int64_t first) {
        return d_pieces.get() + first % (2 * piece);
    };
    const auto download = [&](int64_t first) {
        queue().download(host_memory_for(first), items + first, std::min(piece, bytes - first));
    };
    download(0);
    in_pieces(bytes, piece, [&](int64_t first, int64_t count) {
        queue().finish();
        if (first + count < bytes)
            download(first + count);
        write(host_memory_for(first), count);
    });
}

void file_sink_op::write(const char* data, int64_t bytes) const
{
    for (int64_t done = 0; done < bytes;) {
        const ssize_t written = ::write(d_descriptor, data + done, bytes - done);
        if (written < 0 && errno != EINTR)
            throw error_in("write", d_path);
        done += std::max<ssize_t>(written, 0);
    }
}

} // namespace gr::gpudsp
