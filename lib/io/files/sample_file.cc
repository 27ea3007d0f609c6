#include "io/files/sample_file.h"

#include "base/notify.h"
#include "core/checks.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

namespace gr::gpudsp {
namespace {

std::runtime_error file_error(const std::string& path, int cause)
{
    return std::runtime_error(
        text("cannot read ", path, ": ", std::generic_category().message(cause)));
}

} // namespace

sample_file::sample_file(const recording_layout& layout)
    : d_path(layout.path == "-" ? "standard input" : layout.path), d_extents(layout.extents)
{
    // Without O_NONBLOCK, a named pipe would not open until it had a writer.
    const int opened = layout.path == "-" ? dup(STDIN_FILENO)
                                          : open(d_path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (opened < 0)
        throw file_error(d_path, errno);
    d_descriptor.reset(new int(opened), [](const int* descriptor) {
        close(*descriptor);
        delete descriptor;
    });
    struct stat facts {};
    if (fstat(opened, &facts) != 0 || S_ISDIR(facts.st_mode))
        throw file_error(d_path, S_ISDIR(facts.st_mode) ? EISDIR : errno);

    d_is_pipe = layout.path == "-" || !S_ISREG(facts.st_mode);
    if (d_is_pipe) {
        d_to_skip = d_extents.empty() ? 0 : d_extents[0].offset;
        if (d_to_skip == 0)
            d_first_bytes.emplace();
        return;
    }
    if (d_extents.empty())
        d_extents.push_back({0, facts.st_size});
    const checks check(d_path);
    for (const auto& extent : d_extents) {
        check.range("the offset of its samples", extent.offset, 0, facts.st_size);
        check.range("the size of its samples", extent.bytes, 0, facts.st_size - extent.offset);
        d_starts.push_back(d_starts.back() + extent.bytes);
    }
}

int64_t sample_file::modified() const
{
    struct stat facts {};
    fstat(*d_descriptor, &facts);
    return facts.st_mtim.tv_sec * 1'000'000'000 + facts.st_mtim.tv_nsec;
}

int64_t sample_file::bytes() const
{
    const int64_t stored = d_starts.back();
    if (d_heaps) {
        const int64_t run = d_heaps->samples * d_heaps->sample_bytes;
        return stored / (run * d_heaps->channels) * run * d_heaps->count;
    }
    return d_narrowing ? stored / d_narrowing->bytes * d_narrowing->kept : stored;
}

void sample_file::read_at(int64_t position, char* to, int64_t bytes) const
{
    if (d_heaps)
        read_heaps(*d_heaps, position, to, bytes);
    else if (d_narrowing)
        read_narrowed(*d_narrowing, position, to, bytes);
    else
        read_stored(position, to, bytes);
}

void sample_file::read_heaps(const heaps& stored, int64_t position, char* to, int64_t bytes) const
{
    const int64_t size = stored.sample_bytes, run = stored.samples * size;
    const int64_t first = position / (stored.count * size),
                  end = first + bytes / (stored.count * size);
    std::vector<char> heap(stored.count * run);
    for (int64_t time = first; time < end; time++) {
        const int64_t within = time % stored.samples;
        if (time == first || within == 0)
            read_stored((time / stored.samples * stored.channels + stored.first) * run, heap.data(),
                        stored.count * run);
        for (int64_t channel = 0; channel < stored.count; channel++)
            to = std::copy_n(&heap[channel * run + within * size], size, to);
    }
}

void sample_file::read_narrowed(const narrowing& how, int64_t position, char* to,
                                int64_t bytes) const
{
    const int64_t count = bytes / how.kept;
    std::vector<char> wide(count * how.bytes);
    read_stored(position / how.kept * how.bytes, wide.data(), count * how.bytes);
    for (int64_t i = 0; i < count; i++)
        to = std::copy_n(&wide[i * how.bytes + how.first], how.kept, to);
}

/// Only the reader of a pipe sees its first bytes. A file's are looked at when it is described.
void sample_file::look_for_header(const char* read, int64_t bytes)
{
    constexpr int64_t enough = 12;
    if (!d_first_bytes)
        return;
    const std::string start = d_first_bytes->append(read, std::min(bytes, enough));
    if (int64_t(start.size()) < enough)
        return;
    d_first_bytes.reset();
    const char* kind = start.compare(8, 4, "WAVE") == 0           ? "WAV"
                       : start.compare(0, 3, "\x1f\x8b\x08") == 0 ? "gzip"
                       : start.compare(1, 5, "NUMPY") == 0        ? "NumPy"
                                                                  : nullptr;
    if (kind)
        notify(text(d_path, " begins as a ", kind,
                    " file does, but a pipe is read as raw samples; save it to a file first"));
}

void sample_file::read_stored(int64_t position, char* to, int64_t bytes) const
{
    for (const int64_t end = position + bytes; position < end;) {
        const auto index =
            std::upper_bound(d_starts.begin(), d_starts.end(), position) - d_starts.begin() - 1;
        const ssize_t got = pread(*d_descriptor, to, std::min(end, d_starts[index + 1]) - position,
                                  d_extents[index].offset + position - d_starts[index]);
        if (got == 0)
            throw std::runtime_error(d_path + " shrank while it was being read");
        if (got < 0 && errno != EINTR)
            throw file_error(d_path, errno);
        position += std::max<ssize_t>(got, 0);
        to += std::max<ssize_t>(got, 0);
    }
}

int64_t sample_file::read_some(char* to, int64_t bytes, const std::atomic<bool>& cancelled)
{
    constexpr int patience_ms = 50;
    constexpr int largest_pipe_bytes = 1 << 20; // standard input may be a long file
    while (!cancelled && !d_ended) {
        if (*d_is_ending && !d_bytes_before_end) {
            int waiting = 0; // stays so for a device that cannot tell
            ioctl(*d_descriptor, FIONREAD, &waiting);
            d_bytes_before_end = std::clamp(waiting, 0, largest_pipe_bytes);
        }
        if (d_bytes_before_end == 0) {
            d_ended = true;
            break;
        }
        pollfd readable{*d_descriptor, POLLIN, 0};
        if (poll(&readable, 1, patience_ms) <= 0)
            continue;
        const ssize_t got =
            read(*d_descriptor, to, std::min(bytes, d_bytes_before_end.value_or(bytes)));
        if (got > 0 && d_bytes_before_end)
            *d_bytes_before_end -= got;
        if (got > 0) {
            look_for_header(to, got);
            return got;
        }
        if (got < 0 && errno != EINTR && errno != EAGAIN)
            throw file_error(d_path, errno);
        d_ended = got == 0;
    }
    return 0;
}

int64_t sample_file::read_next(char* to, int64_t max_bytes, int64_t unit,
                               const std::atomic<bool>& cancelled)
{
    for (int64_t got = 1; d_to_skip > 0 && got > 0; d_to_skip -= got)
        got = read_some(to, std::min(d_to_skip, max_bytes), cancelled);
    int64_t filled = std::copy(d_partial.begin(), d_partial.end(), to) - to;
    for (int64_t got = 1; filled < unit && got > 0; filled += got)
        got = read_some(to + filled, max_bytes - filled, cancelled);
    d_partial.assign(to + filled - filled % unit, to + filled);
    if (d_ended && !d_partial.empty()) {
        notify(text(d_path, " ends inside a sample; its last ", d_partial.size(),
                    " bytes are left out"));
        d_partial.clear();
    }
    return filled - filled % unit;
}

} // namespace gr::gpudsp
