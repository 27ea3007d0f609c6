#include "runtime/ring.h"

#include "device/backends.h"
#include "device/host_memory.h"
#include "runtime/buffer_size.h"
#include "runtime/failures.h"
#include "runtime/graph.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_reader.h>
#include <gnuradio/gpudsp/block.h>

namespace gr::gpudsp {
namespace {

constexpr int64_t max_ring_items = int64_t(1) << 30;
constexpr int64_t max_branch_bytes = 128 << 20;

thread_local const device* reading_device = nullptr;

int64_t round_up(int64_t bytes, size_t granule)
{
    const auto unit = int64_t(granule);
    return (bytes + unit - 1) / unit * unit;
}

op& op_of(const block_sptr& ours) { return dynamic_cast<block&>(*ours).op(); }

/// The items that a reader must see before it takes any.
int64_t need_of(const gr::block& reader)
{
    if (const auto* ours = dynamic_cast<const block*>(&reader))
        return ours->op().shape().step;
    return int64_t(reader.output_multiple() / reader.relative_rate()) + reader.history();
}

std::function<void()> waker_of(const block_sptr& writer)
{
    return [weak = std::weak_ptr(writer->detail())] {
        if (const block_detail_sptr detail = weak.lock()) {
            const gr::thread::scoped_lock lock(detail->d_tpb.mutex);
            detail->d_tpb.output_changed = true;
            detail->d_tpb.output_cond.notify_one();
        }
    };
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
      d_device(op_of(link).device())
{
    // The true size comes with plan(). Until then, say what spares the user a warning.
    const long asked = link->max_output_buffer(0);
    d_bufsize = unsigned(asked > 1 ? std::min(asked, max_ring_items) : std::max(nitems, 2));
}

ring* ring::on_device(gr::buffer& buffer, const device& on)
{
    auto* ours = dynamic_cast<ring*>(&buffer);
    return ours && &ours->d_device == &on ? ours : nullptr;
}

void ring::this_thread_reads_on(const device& on) { reading_device = &on; }

void ring::plan(int ports, int64_t bytes_setting, ring_limits limits)
{
    d_storage.reset();
    d_mirror = {};
    d_on_host.reset();
    d_stopped.clear();
    d_zeros.clear();
    d_published = 0;
    d_is_alias = d_read_here = d_read_elsewhere = false;
    d_one_of_many = ports > 8;
    d_largest_need = op_of(link()).shape().frame_out;
    for (const buffer_reader* reader : d_readers) {
        const auto* ours = dynamic_cast<const block*>(reader->link().get());
        (ours && &ours->op().device() == &d_device ? d_read_here : d_read_elsewhere) = true;
        d_largest_need = std::max(d_largest_need, need_of(*reader->link()));
    }
    int64_t items =
        output_buffer_bytes(op_of(link()), d_read_elsewhere, ports, bytes_setting) / bytes_in(1);
    // Where branches meet again, all that one holds back must wait here for the other.
    const int64_t affordable = max_branch_bytes / 2 / ports / bytes_in(1);
    const bool branches = d_readers.size() > 1 || ports > 1;
    d_held_downstream =
        branches ? int64_t(std::min(items_held_after(*this), double(affordable))) : 0;
    items = std::max(items, 2 * d_held_downstream);
    items = limits.most > 0 ? limits.most : std::max(items, limits.fewest);
    d_bufsize = unsigned(std::min(std::max(items, 2 * d_largest_need), max_ring_items));
}

bool ring::try_alias(ring& input)
{
    // Two rings in a row hold more than one, which a large frame downstream may depend on.
    if (d_read_elsewhere ||
        input.d_storage->capacity() < bytes_in(std::max(4 * d_largest_need, 2 * d_held_downstream)))
        return false;
    const std::lock_guard lock(d_shared_mutex);
    d_storage = input.d_storage;
    d_is_alias = true;
    for (const buffer_reader* reader : d_readers)
        if (!d_stopped.count(reader))
            d_storage->lend(reader);
    return true;
}

ring_memory ring::host_memory(bool* is_pinned) const
{
    const int64_t bytes = round_up(bytes_in(d_bufsize), page_bytes());
    return {pinned(d_device, allocate_host_ring(bytes), 2 * bytes, is_pinned), bytes};
}

void ring::allocate()
{
    bool is_pinned = false;
    ring_memory memory;
    if (d_read_elsewhere || d_device.is_host())
        memory = host_memory(&is_pinned);
    // Hundreds of ports would each take a granule of the GPU and a small copy a call. Instead,
    // one kernel writes them all straight into host memory.
    const bool written_on_host = d_device.is_host() || (d_one_of_many && is_pinned && !d_read_here);
    if (!written_on_host) {
        const int64_t bytes = round_up(bytes_in(d_bufsize), d_device.ring_granule());
        d_mirror = std::exchange(memory, ring_memory{d_device.allocate_ring(bytes), bytes});
    }
    const std::lock_guard lock(d_shared_mutex);
    d_storage = std::make_shared<ring_storage>(memory, bytes_in(d_bufsize), waker_of(link()));
}

void* ring::begin_write(queue& writer, int64_t items)
{
    if (!d_is_alias)
        d_storage->before_write(writer, bytes_in(d_published + items));
    return d_storage->at(bytes_in(d_published));
}

void ring::end_write(int64_t items, const event_ptr& written, queue& downloads)
{
    const int64_t begin = bytes_in(d_published), end = begin + bytes_in(items);
    if (d_read_here && !d_is_alias)
        d_storage->after_write(end, written);
    event_ptr on_host = written;
    if (is_mirrored()) {
        downloads.wait_for(*written);
        downloads.download(d_mirror.at(begin), d_storage->at(begin), end - begin);
        on_host = downloads.record();
        d_storage->after_read(&d_mirror, begin, end, on_host);
    } else if (d_read_elsewhere && !d_device.is_host()) {
        count_download(end - begin);
    }
    const std::lock_guard lock(d_shared_mutex);
    d_published += items;
    d_on_host = on_host;
}

const void* ring::begin_read(queue& on, const buffer_reader& reader, int64_t items)
{
    d_storage->before_read(on, bytes_in(reader.nitems_read() + items));
    return d_storage->at(bytes_in(reader.nitems_read()));
}

void ring::end_read(const buffer_reader& reader, int64_t items, const event_ptr& read)
{
    const int64_t begin = bytes_in(reader.nitems_read());
    d_storage->after_read(&reader, begin, begin + bytes_in(items), read);
}

void ring::stop_reading(const buffer_reader& reader)
{
    const std::lock_guard lock(d_shared_mutex);
    d_stopped.insert(&reader);
    if (d_is_alias)
        d_storage->take_back(&reader);
}

int ring::space_available()
{
    int64_t unread = 0;
    uint64_t least_read = d_abs_write_offset;
    for (const buffer_reader* reader : d_readers) {
        unread = std::max<int64_t>(unread, reader->items_available());
        least_read = std::min(least_read, reader->nitems_read());
    }
    if (least_read != d_last_min_items_read)
        prune_tags(std::exchange(d_last_min_items_read, least_read));
    if (d_storage && !d_is_alias)
        unread = std::max(unread,
                          int64_t(d_abs_write_offset) - d_storage->oldest_borrowed() / bytes_in(1));
    return int(d_bufsize - unread);
}

const void* ring::_read_pointer(unsigned read_index)
{
    std::unique_lock lock(d_shared_mutex);
    if (reading_device == &d_device)
        return nullptr;
    // Negative at first, for a reader with history: the ring's far end, which starts as zeros.
    const int64_t item = d_published - (unsigned(d_published) - read_index);
    if (!d_storage) { // such a reader may run before the first call here, or after a failed start
        if (d_zeros.empty() || int64_t(d_zeros.back().size()) < -item * bytes_in(1))
            d_zeros.emplace_back(-item * bytes_in(1));
        return d_zeros.back().data();
    }
    const event_ptr on_host = d_on_host;
    lock.unlock();
    try {
        if (on_host)
            on_host->wait();
    } catch (const std::exception&) {
        record_failure(link()->alias());
    }
    return is_mirrored() ? d_mirror.at(item * bytes_in(1)) : d_storage->at(item * bytes_in(1));
}

} // namespace gr::gpudsp
