#include "runtime/input.h"

#include "device/text.h"

#include <gnuradio/buffer_reader.h>

namespace gr::gpudsp {

input::input(const op& reader, buffer_reader_sptr source)
    : d_op(reader), d_source(std::move(source)),
      d_ring(ring::on_device(*d_source->buffer(), reader.device()))
{
    gr::buffer& buffer = *d_source->buffer();
    if (dynamic_cast<ring*>(&buffer))
        return;
    if (buffer.bufsize() <= reader.shape().step)
        throw std::runtime_error(text(
            "it takes ", reader.shape().step,
            " items at a time, and the "
            "buffer before it holds ",
            buffer.bufsize(), "; lock() keeps a stock block's buffer, so stop and start instead"));
    if (uploads() && buffer.get_mapping_type() == buffer_mapping_type::double_mapped)
        d_pin = reader.device().pin(const_cast<char*>(buffer.base()),
                                    2 * buffer.get_sizeof_item() * buffer.bufsize());
}

int64_t input::limit() const
{
    // With half the buffer, its writer can fill the other half meanwhile.
    return d_ring ? INT64_MAX
                  : std::max<int64_t>(d_source->buffer()->bufsize() / 2, d_op.shape().step);
}

const void* input::begin(int64_t items, const void* on_host, queue& upload_queue)
{
    if (d_ring)
        return d_ring->begin_read(d_op.queue(), *d_source, items);
    if (!uploads())
        return on_host;
    std::swap(d_staging[0], d_staging[1]);
    if (!d_staging[0])
        d_staging[0] = d_op.device().allocate(limit() * d_source->get_sizeof_item());
    upload_queue.upload(d_staging[0].get(), on_host, items * d_source->get_sizeof_item());
    return d_staging[0].get();
}

void input::end(int64_t items, const event_ptr& read)
{
    if (d_ring)
        d_ring->end_read(*d_source, items, read);
}

void input::stop()
{
    if (d_ring)
        d_ring->stop_reading(*d_source);
}

} // namespace gr::gpudsp
