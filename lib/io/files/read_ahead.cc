#include "io/files/read_ahead.h"

#include "core/support.h"
#include "device/host_memory.h"

namespace gr::gpudsp {

read_ahead::read_ahead(sample_file& file, const read_span& span, device& for_device)
    : d_file(file), d_span(span)
{
    // One thread copies about 3 GB/s out of the page cache, a tenth of what the bus takes.
    // The other cores are for the blocks, which spin while they wait for the GPU.
    const int64_t aim = for_device.is_cuda() ? 2 << 20 : 256 << 10;
    const int64_t total = span.repeat ? INT64_MAX : span.bytes;
    d_chunk_bytes = std::max<int64_t>(1, std::min(aim, total) / span.unit) * span.unit;
    const int64_t useful = for_device.is_cuda() ? std::thread::hardware_concurrency() * 3 / 4 : 1;
    const int64_t threads =
        file.is_pipe() ? 1 : std::clamp<int64_t>(std::min(useful, total / aim), 1, 16);
    d_slots.resize(2 * threads + 6);
    d_pool = pinned(for_device, allocate_host(slots() * d_chunk_bytes), slots() * d_chunk_bytes);
    for (int64_t i = 0; i < threads; i++)
        d_threads.emplace_back([this] { serve(); });
}

read_ahead::~read_ahead()
{
    {
        const std::lock_guard lock(d_mutex);
        d_cancelled = true;
    }
    d_freed.notify_all();
    for (std::thread& each : d_threads)
        each.join();
}

int64_t read_ahead::fill(int64_t index, char* to)
{
    if (d_file.is_pipe()) {
        const int64_t wanted = std::min(d_chunk_bytes, d_span.bytes - d_piped);
        const int64_t got = wanted ? d_file.read_next(to, wanted, d_span.unit, d_cancelled) : 0;
        d_piped += got;
        return got;
    }
    const int64_t first = d_span.skipped + index * d_chunk_bytes;
    const int64_t bytes =
        d_span.repeat ? d_chunk_bytes : std::clamp<int64_t>(d_span.bytes - first, 0, d_chunk_bytes);
    for (int64_t done = 0; done < bytes;) {
        const int64_t within = (first + done) % d_span.bytes,
                      run = std::min(bytes - done, d_span.bytes - within);
        d_file.read_at(d_span.offset + within, to + done, run);
        done += run;
    }
    return bytes;
}

void read_ahead::serve()
{
    std::unique_lock lock(d_mutex);
    for (;;) {
        d_freed.wait(lock,
                     [this] { return d_cancelled || d_ended || d_claimed < d_released + slots(); });
        if (d_cancelled || d_ended)
            return;
        const int64_t index = d_claimed++;
        lock.unlock();
        try {
            const int64_t bytes = fill(index, memory_of(index));
            lock.lock();
            d_slots[index % slots()] = {index, bytes};
            d_ended = d_ended || bytes == 0;
        } catch (const std::exception&) {
            lock.lock();
            d_failure = std::current_exception();
            d_ended = true;
        }
        d_filled.notify_one();
    }
}

bool read_ahead::has(int64_t index, std::chrono::milliseconds patience)
{
    std::unique_lock lock(d_mutex);
    const auto is_read = [&] { return d_slots[index % slots()].index == index; };
    if (patience.count() > 0)
        d_filled.wait_for(lock, patience, [&] { return d_failure || is_read(); });
    if (d_failure)
        std::rethrow_exception(d_failure);
    return is_read();
}

read_ahead::chunk read_ahead::get(int64_t index)
{
    const std::lock_guard lock(d_mutex);
    return {memory_of(index), d_slots[index % slots()].bytes};
}

void read_ahead::release_oldest()
{
    const std::lock_guard lock(d_mutex);
    d_released++;
    d_freed.notify_one();
}

} // namespace gr::gpudsp
