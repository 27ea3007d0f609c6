#include "io/files/file_feed.h"

#include <algorithm>

namespace gr::gpudsp {
namespace {

using namespace std::chrono_literals;

// Short calls give their slots back sooner, which keeps every thread reading.
constexpr int chunks_per_call = 4;

} // namespace

file_feed::file_feed(const op& owner, sample_file file, const read_span& span)
    : d_owner(owner), d_file(std::move(file)), d_span(span)
{
}

void file_feed::seek(int64_t item)
{
    d_reader.reset();
    d_uploads.clear();
    d_chunk = d_used = 0;
    d_span.skipped = item * d_span.unit;
    d_position = item;
    d_has_ended = false;
}

int64_t file_feed::ready(int64_t wanted)
{
    if (!d_reader)
        d_reader = std::make_unique<read_ahead>(d_file, d_span, d_owner.device());
    if (d_owner.queue().is_dry_run())
        return std::min<int64_t>(wanted, 1);
    // A slot is free once the device has read it.
    const auto crowded = [&] { return int64_t(d_uploads.size()) > d_reader->slots() / 2; };
    for (; !d_uploads.empty() && (crowded() || d_uploads.front()->done()); d_uploads.pop_front()) {
        d_uploads.front()->wait();
        d_reader->release_oldest();
    }
    int64_t bytes = -d_used;
    for (int64_t index = d_chunk; index < d_chunk + chunks_per_call; index++) {
        if (!d_reader->has(index, index == d_chunk ? 20ms : 0ms))
            break;
        bytes += d_reader->get(index).bytes;
    }
    d_has_ended = d_reader->has(d_chunk, 0ms) && d_reader->get(d_chunk).bytes == 0;
    return std::min(wanted, bytes / d_span.unit);
}

int64_t file_feed::largest_call_bytes() const { return chunks_per_call * d_reader->chunk_bytes(); }

void file_feed::take(int64_t items, const consumer& use)
{
    for (int64_t done = 0; done < items;) {
        const read_ahead::chunk chunk = d_reader->get(d_chunk);
        const int64_t count = std::min(items - done, (chunk.bytes - d_used) / d_span.unit);
        use(chunk.data + d_used, done, count);
        done += count;
        d_used += count * d_span.unit;
        if (d_used == chunk.bytes) {
            d_uploads.push_back(d_owner.queue().record());
            d_chunk++;
            d_used = 0;
        }
    }
    d_position += items;
}

} // namespace gr::gpudsp
