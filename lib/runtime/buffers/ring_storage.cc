#include "runtime/buffers/ring_storage.h"

#include <algorithm>

namespace gr::gpudsp {

ring_storage::ring_storage(std::function<void()> wake_writer)
    : d_wake_writer(std::move(wake_writer))
{
}

void ring_storage::append(std::deque<fence>& fences, fence next)
{
    constexpr size_t likely_in_flight = 2; // not worth asking the device about
    while (fences.size() > likely_in_flight && fences.front().passed->done())
        fences.pop_front();
    fences.push_back(std::move(next));
}

void ring_storage::before_write(queue& writer, int64_t end)
{
    const std::lock_guard lock(d_mutex);
    for (auto& [reader, reads] : d_reads) {
        event_ptr last_overwritten;
        for (; !reads.empty() && reads.front().position < end - memory.bytes; reads.pop_front())
            last_overwritten = reads.front().passed;
        if (last_overwritten)
            writer.wait_for(*last_overwritten);
    }
}

void ring_storage::after_write(int64_t end, const event_ptr& written)
{
    const std::lock_guard lock(d_mutex);
    append(d_writes, {end, written});
}

void ring_storage::before_read(queue& reader, int64_t end)
{
    const std::lock_guard lock(d_mutex);
    const auto covering = std::find_if(d_writes.begin(), d_writes.end(),
                                       [end](const fence& write) { return write.position >= end; });
    if (covering != d_writes.end())
        reader.wait_for(*covering->passed);
}

void ring_storage::after_read(reader_id reader, int64_t begin, int64_t end, const event_ptr& read)
{
    {
        const std::lock_guard lock(d_mutex);
        append(d_reads[reader], {begin, read});
        const auto alias = d_alias_positions.find(reader);
        if (alias == d_alias_positions.end())
            return;
        alias->second = end;
    }
    d_wake_writer();
}

void ring_storage::add_alias_reader(reader_id reader)
{
    const std::lock_guard lock(d_mutex);
    d_alias_positions[reader] = 0;
}

void ring_storage::remove_alias_reader(reader_id reader)
{
    {
        const std::lock_guard lock(d_mutex);
        if (!d_alias_positions.erase(reader))
            return;
    }
    d_wake_writer();
}

int64_t ring_storage::oldest_aliased_byte()
{
    const std::lock_guard lock(d_mutex);
    int64_t oldest = INT64_MAX;
    for (const auto& [reader, position] : d_alias_positions)
        oldest = std::min(oldest, position);
    return oldest;
}

} // namespace gr::gpudsp
