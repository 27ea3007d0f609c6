#include "ops/streams/file_source.h"

#include "core/support.h"

#include <cstdio>

namespace gr::gpudsp {

file_source_op::file_source_op(const std::string& name, int64_t itemsize, const std::string& path,
                               bool repeat, int64_t offset, int64_t length,
                               const std::string& device)
    : op({name, {}, {raw_port(name, itemsize)}}, device)
{
    open(path, repeat, offset, length);
}

void file_source_op::open(const std::string& path, bool repeat, int64_t offset, int64_t length)
{
    sample_file file(recording_layout{path == "-" ? "./-" : path});
    const int64_t unit = shape().outputs[0].item_bytes();
    const int64_t available = (file.is_pipe() ? INT64_MAX / 2 : file.bytes()) / unit - offset;
    if (available < 1)
        throw std::runtime_error(
            text(path, " is too small: it has no item of ", unit, " bytes at offset ", offset));
    d_repeats = repeat && !file.is_pipe();
    d_offset = offset;
    d_owes_tag = true;
    if (file.is_pipe())
        file.skip(offset * unit);
    const int64_t items = length ? std::min(length, available) : available;
    d_feed = std::make_unique<file_feed>(*this, std::move(file),
                                         read_span{unit, offset * unit, items * unit, d_repeats});
}

bool file_source_op::seek(int64_t item, int whence)
{
    if (!d_feed || d_feed->file().is_pipe() || whence < SEEK_SET || whence > SEEK_END)
        return false;
    const int64_t length = d_feed->length();
    const int64_t now = d_repeats ? d_feed->position() % length : d_feed->position();
    // From the end, the stock block takes the offset off twice, and programs may allow for that.
    const __int128_t target = whence == SEEK_SET   ? item
                              : whence == SEEK_CUR ? __int128_t(now) + item
                                                   : __int128_t(length) - item - 2 * d_offset;
    if (target < 0 || target >= length)
        return false;
    d_feed->seek(int64_t(target));
    return true;
}

void file_source_op::on_reset()
{
    d_owes_tag = seek(0, SEEK_SET);
    d_tagged_repeats = 0;
}

int64_t file_source_op::items_left() const
{
    const bool ends = d_feed && !d_repeats && !d_feed->file().is_pipe();
    return ends ? d_feed->length() - d_feed->position() : INT64_MAX;
}

void file_source_op::read_afresh()
{
    if (!d_feed || d_feed->file().is_pipe())
        return;
    queue().finish();
    d_feed->seek(d_feed->position());
    d_modified = d_feed->file().modified();
}

int64_t file_source_op::ready(int64_t wanted)
{
    if (!d_feed)
        return 0;
    // What was read ahead of a short file is many passes, which a slow flowgraph plays for minutes.
    constexpr std::chrono::milliseconds between_fresh_reads{100};
    if (const auto now = std::chrono::steady_clock::now();
        d_repeats && now >= d_next_look && d_feed->file().modified() != d_modified) {
        read_afresh();
        d_next_look = now + between_fresh_reads;
    }
    return d_feed->ready(wanted);
}

void file_source_op::process(const op_call& call)
{
    if (queue().is_dry_run())
        return;
    if (!d_begin_key.empty())
        tag_beginnings(call.items);
    const int64_t unit = shape().outputs[0].item_bytes();
    d_feed->take(call.items, [&](const char* items, int64_t first, int64_t count) {
        queue().upload(call.out<char>() + first * unit, items, count * unit);
    });
}

void file_source_op::tag_beginnings(int64_t items)
{
    const int64_t length = d_feed->length();
    if (std::exchange(d_owes_tag, false))
        add_tag({0, d_begin_key, d_tagged_repeats, true});
    for (int64_t next = length - d_feed->position() % length; d_repeats && next <= items;
         next += length) {
        d_tagged_repeats++;
        if (next < items)
            add_tag({next, d_begin_key, d_tagged_repeats, true});
        else
            d_owes_tag = true;
    }
}

} // namespace gr::gpudsp
