#include "runtime/buffers/ring.h"

#include "device/backends.h"
#include "runtime/adapter/block_state.h"
#include "runtime/adapter/failures.h"
#include "runtime/buffers/buffer_size.h"
#include "runtime/gnuradio_internals.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_reader.h>
#include <gnuradio/gpudsp/block.h>

namespace gr::gpudsp {
namespace {

op& op_of(const block_sptr& ours) { return dynamic_cast<block&>(*ours).op(); }

bool is_on(const block_sptr& any, const device& on)
{
    return dynamic_cast<block*>(any.get()) && &op_of(any).device() == &on;
}

} // namespace

const gr::buffer_type_base& ring::type()
{
    static const buftype<ring, ring> only;
    return only;
}

// NOLINTBEGIN(performance-unnecessary-value-param): GNU Radio's signature
buffer_sptr ring::make_buffer(int nitems, size_t sizeof_item, uint64_t lcm_nitems,
                              uint32_t max_out_multiple, block_sptr link, block_sptr /*owner*/)
{
    return std::make_shared<ring>(nitems, sizeof_item, lcm_nitems, max_out_multiple, link);
}
// NOLINTEND(performance-unnecessary-value-param)

ring::ring(int nitems, size_t sizeof_item, uint64_t lcm_nitems, uint32_t max_out_multiple,
           const block_sptr& link)
    : buffer(buffer_mapping_type::double_mapped, nitems, sizeof_item, lcm_nitems, max_out_multiple,
             link),
      d_device(op_of(link).device()),
      d_smallest_call(state_of(dynamic_cast<block&>(*link)).smallest_output)
{
    d_layout.stored_item_bytes = int64_t(sizeof_item);
    // The true size comes with plan(). Until then, say what spares the user a warning.
    const long asked = link->max_output_buffer(0);
    d_bufsize = unsigned(asked > 1 ? std::min(asked, max_ring_items) : std::max(nitems, 2));
}

ring* ring::on_device(gr::buffer& buffer, const device& on)
{
    auto* ours = dynamic_cast<ring*>(&buffer);
    return ours && &ours->d_device == &on ? ours : nullptr;
}

void ring::plan(const layout& memory, pacing paced)
{
    d_layout = memory;
    d_pacing = std::move(paced);
    d_bufsize = unsigned(d_layout.items);
    d_mirror = {};
    d_published = 0;
    d_arrivals.clear();
    d_zeros.clear();
    if (d_layout.alias_of) {
        d_storage = d_layout.alias_of->d_storage;
        for (buffer_reader* reader : d_readers) // the others read the mirror
            if (is_on(reader->link(), d_device))
                d_storage->add_alias_reader(reader);
        return;
    }
    d_storage = std::make_shared<ring_storage>([weak = std::weak_ptr(link()->detail())] {
        if (const block_detail_sptr writer = weak.lock())
            wake_writer(*writer);
    });
}

void ring::allocate()
{
    bool is_pinned = false;
    ring_memory memory;
    if (d_layout.read_elsewhere || (d_device.is_host() && !d_layout.alias_of))
        memory = ring_memory::on_host(d_device, bytes_in(d_bufsize), &is_pinned);
    if (d_layout.alias_of) {
        d_mirror = memory;
        return;
    }
    // Hundreds of ports would each take a small copy a call. Instead, one kernel writes them all
    // straight into host memory.
    const bool written_on_host =
        d_device.is_host() || (d_layout.one_of_many && is_pinned &&
                               d_device.takes_host_pointers() && !d_layout.read_here);
    if (!written_on_host)
        d_mirror = std::exchange(memory, ring_memory::on_device(d_device, d_layout.stored_bytes,
                                                                d_layout.longest_stored_step));
    d_storage->memory = memory;
}

int64_t ring::contiguous_room() const
{
    return d_storage->memory.contiguous_from(stored_bytes_in(d_published)) / stored_item_bytes();
}

void* ring::begin_write(queue& writer, int64_t items)
{
    if (!d_layout.alias_of)
        d_storage->before_write(writer, stored_bytes_in(d_published + items));
    return d_storage->memory.at(stored_bytes_in(d_published));
}

void ring::end_write(queue& writer, int64_t items)
{
    if (d_layout.read_here && !d_layout.alias_of)
        d_storage->memory.copy_overhang(writer, stored_bytes_in(d_published),
                                        stored_bytes_in(d_published + items));
}

void ring::publish(int64_t items, const event_ptr& written, queue* downloads)
{
    const int64_t begin = stored_bytes_in(d_published), end = begin + stored_bytes_in(items);
    if (d_layout.read_here && !d_layout.alias_of)
        d_storage->after_write(end, written);
    event_ptr on_host = written;
    if (is_mirrored()) {
        downloads->wait_for(*written);
        downloads->download(d_mirror.at(begin), d_storage->memory.at(begin), end - begin);
        on_host = downloads->record();
        d_storage->after_read(&d_mirror, begin, end, on_host);
    } else if (d_layout.read_elsewhere && !d_device.is_host()) {
        count_download(end - begin);
    }
    const std::lock_guard lock(d_shared_mutex);
    if (d_layout.read_elsewhere) {
        constexpr size_t likely_in_flight = 2; // not worth asking the device about
        while (d_arrivals.size() > likely_in_flight && d_arrivals.front().second->done())
            d_arrivals.pop_front();
        d_arrivals.emplace_back(d_published, on_host);
    }
    d_published += items;
}

int64_t ring::room_behind_aliases()
{
    if (d_layout.alias_of)
        return d_bufsize;
    const int64_t aliased =
        int64_t(d_abs_write_offset) - d_storage->oldest_aliased_byte() / stored_item_bytes();
    return d_layout.stored_bytes / stored_item_bytes() - std::max<int64_t>(aliased, 0);
}

int64_t ring::free_items()
{
    const gr::thread::scoped_lock lock(d_mutex);
    return std::min(d_bufsize - max_unread(*this), room_behind_aliases());
}

int ring::space_available()
{
    if (!d_pacing.limit) // nothing reads it, or its block could not start and is about to say so
        return int(d_bufsize);
    const int64_t room = std::min(d_pacing.limit->room(d_smallest_call), room_behind_aliases());
    return room < d_smallest_call ? 0 : int(room);
}

void ring::wait_until_on_host(event& arrived)
{
    const idle_clock::busy waiting(*d_pacing.clock);
    std::optional<idle_clock::busy> starved;
    if (d_pacing.readers_clock)
        starved.emplace(*d_pacing.readers_clock);
    try {
        arrived.wait();
    } catch (const std::exception&) {
        d_pacing.status->failed = true;
        if (!d_pacing.status->has_bad_samples.exchange(true))
            record_failure(*link());
    }
}

const void* ring::_read_pointer(unsigned read_index)
{
    if (const block* reader = running_block(); reader && &reader->op().device() == &d_device)
        return nullptr; // it reads in place, and has no need to wait
    std::unique_lock lock(d_shared_mutex);
    // Negative at first, for a reader with history: the ring's far end, which starts as zeros.
    const int64_t item = d_published - (unsigned(d_published) - read_index);
    // Such a reader runs even if the writer cannot.
    if (!d_storage || !(is_mirrored() || (d_storage->memory.start && !d_layout.alias_of))) {
        if (d_zeros.empty() || int64_t(d_zeros.back().size()) < -item * bytes_in(1))
            d_zeros.emplace_back(-item * bytes_in(1));
        return d_zeros.back().data();
    }
    const int64_t end = d_pacing.window ? item + *d_pacing.window : d_published;
    const auto last_seen = std::find_if(d_arrivals.rbegin(), d_arrivals.rend(),
                                        [end](const auto& each) { return each.first < end; });
    const event_ptr on_host = last_seen == d_arrivals.rend() ? nullptr : last_seen->second;
    lock.unlock();
    d_pacing.status->foreign_calls++;
    if (on_host)
        wait_until_on_host(*on_host);
    return (is_mirrored() ? d_mirror : d_storage->memory).at(item * bytes_in(1));
}

} // namespace gr::gpudsp
