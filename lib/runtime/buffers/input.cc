#include "runtime/buffers/input.h"

#include "base/text.h"
#include "runtime/buffers/ring.h"

#include <gnuradio/buffer_reader.h>

#include <thread>

namespace gr::gpudsp {

namespace {

using namespace std::chrono_literals;

// A call on a GPU costs the host about 0.1 ms for each block, as much as a stock block's work on
// 4096 samples. This wait cuts a radio's calls to about 70 a second, and leaves room
// within the 20 ms by which we may be later than stock.
constexpr auto gather_time = 14ms;
// A stream that brings more in that time is fast enough to pay for its calls.
constexpr int64_t worthwhile_bytes = 384 << 10;

} // namespace

input::input(const op& reader, buffer_reader_sptr source, std::shared_ptr<upload> through,
             std::shared_ptr<queue_limit> gathers_in)
    : d_op(reader), d_source(std::move(source)), d_upload(std::move(through)),
      d_gathers_in(std::move(gathers_in)), d_stored_item_bytes(int64_t(d_source->get_sizeof_item()))
{
    if (d_upload) {
        d_storage = d_upload->storage();
    } else if (const ring* local = ring::on_device(*d_source->buffer(), reader.device())) {
        d_storage = local->storage();
        d_stored_item_bytes = local->stored_item_bytes();
    }
}

void input::allocate()
{
    const int64_t step = d_op.shape().step, held = d_source->buffer()->bufsize();
    if (held <= step)
        throw std::runtime_error(
            text("it takes ", step, " items at a time, and the buffer before it holds ", held,
                 "; lock() keeps a stock block's buffer, so stop and start instead"));
    if (d_upload)
        d_upload->allocate();
}

int64_t input::position_after(int64_t items) const
{
    return (int64_t(d_source->nitems_read()) + items) * d_stored_item_bytes;
}

int64_t input::largest_call() const
{
    const int64_t held = d_source->buffer()->bufsize();
    // A call holds on to host memory. With half, the writer can fill the other half meanwhile.
    return d_storage && !d_upload ? held : std::max(held / 2, d_op.shape().step);
}

int64_t input::longest_step() const
{
    const int64_t held = d_source->buffer()->bufsize() - 1;
    return d_storage ? std::min(held, d_storage->memory.overhang / d_stored_item_bytes) : held;
}

int64_t input::limit() const
{
    if (!d_storage)
        return largest_call();
    return std::min(largest_call(),
                    d_storage->memory.contiguous_from(position_after(0)) / d_stored_item_bytes);
}

bool input::has_ended() const
{
    const gr::thread::scoped_lock lock(*d_source->mutex());
    return d_source->done();
}

bool input::ends_after(int64_t items) const
{
    const gr::thread::scoped_lock lock(*d_source->mutex());
    return d_source->done() && d_source->items_available() == items;
}

int input::gather(int available)
{
    if (!d_gathers_in)
        return available;
    const auto item_bytes = int64_t(d_source->get_sizeof_item());
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> since = now - std::exchange(d_last_call, now);
    if (since >= gather_time ||
        double(available * item_bytes) * (gather_time / since) >= worthwhile_bytes)
        return available;
    gr::thread::scoped_lock lock(*d_source->mutex());
    // The writer must not run out of room meanwhile.
    if (d_source->done() || d_gathers_in->items() * item_bytes < 2 * worthwhile_bytes)
        return available;
    lock.unlock();
    std::this_thread::sleep_for(gather_time);
    d_last_call = std::chrono::steady_clock::now();
    lock.lock();
    return d_source->items_available();
}

const void* input::begin(int64_t items, const void* on_host)
{
    if (!d_storage || items == 0)
        return on_host;
    if (d_upload)
        d_uploaded = d_upload->bring(position_after(0), position_after(items), on_host);
    d_storage->before_read(d_op.queue(), position_after(items));
    return d_storage->memory.at(position_after(0));
}

void input::end(int64_t items, const event_ptr& read)
{
    if (d_storage)
        d_storage->after_read(d_source.get(), position_after(0), position_after(items), read);
}

void input::wait_for_upload()
{
    if (d_uploaded)
        std::exchange(d_uploaded, nullptr)->wait();
}

void input::stop()
{
    if (d_storage)
        d_storage->remove_alias_reader(d_source.get());
}

} // namespace gr::gpudsp
