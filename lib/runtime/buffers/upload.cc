#include "runtime/buffers/upload.h"

#include "runtime/buffers/ring.h"

namespace gr::gpudsp {

upload::upload(buffer_sptr source, device& to, int64_t longest_step)
    : d_source(std::move(source)), d_device(to), d_longest_step(longest_step)
{
}

void upload::allocate()
{
    const std::lock_guard lock(d_mutex);
    if (d_queue)
        return;
    // As large as the host's buffer, by which one reader may lead another.
    const auto item_bytes = int64_t(d_source->get_sizeof_item());
    const int64_t bytes = item_bytes * d_source->bufsize();
    d_storage->memory = ring_memory::on_device(d_device, bytes, d_longest_step * item_bytes);
    if (!dynamic_cast<ring*>(d_source.get()) && // which pins its own
        d_source->get_mapping_type() == buffer_mapping_type::double_mapped)
        d_pin = d_device.pin(const_cast<char*>(d_source->base()), 2 * bytes);
    d_queue = d_device.make_queue();
}

event_ptr upload::bring(int64_t begin, int64_t end, const void* on_host)
{
    const std::lock_guard lock(d_mutex);
    if (end <= d_uploaded)
        return nullptr;
    const ring_memory& memory = d_storage->memory;
    d_storage->before_write(*d_queue, end);
    d_queue->upload(memory.at(d_uploaded), static_cast<const char*>(on_host) + (d_uploaded - begin),
                    end - d_uploaded);
    memory.copy_overhang(*d_queue, d_uploaded, end);
    event_ptr arrived = d_queue->record();
    d_storage->after_write(end, arrived);
    d_uploaded = end;
    return arrived;
}

} // namespace gr::gpudsp
