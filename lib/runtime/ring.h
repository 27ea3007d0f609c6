#pragma once

#include "runtime/ring_storage.h"

#include <gnuradio/buffer.h>
#include <gnuradio/buffer_type.h>

#include <atomic>
#include <set>

namespace gr::gpudsp {

/// What the user asked of an output's buffer, in items; 0 or less for nothing.
struct ring_limits {
    int64_t fewest = 0, most = 0;
};

/// The buffer behind each of our outputs: a ring on the writer's device and, only when a block
/// elsewhere reads it, a mirror in host memory. docs/design.md has the rules.
class ring : public gr::buffer {
public:
    static const gr::buffer_type_base& type();
    static buffer_sptr make_buffer(int nitems, size_t sizeof_item, uint64_t lcm_nitems,
                                   uint32_t max_out_multiple, block_sptr link, block_sptr owner);
    ring(int nitems, size_t sizeof_item, uint64_t lcm_nitems, uint32_t max_out_multiple,
         const block_sptr& link);

    /// The ring behind `buffer`, if one of our blocks on `on` writes it.
    static ring* on_device(gr::buffer& buffer, const device& on);
    /// Spares the calling thread, whose block runs on `on`, from waiting for rings there.
    static void this_thread_reads_on(const device& on);

    // For the writer, in this order. The readers are known only once the flowgraph starts.
    void plan(int ports, int64_t bytes_setting, ring_limits limits);
    /// Shows `input`'s memory instead of having any, if that is safe.
    bool try_alias(ring& input);
    void allocate();
    bool is_open() const { return d_storage != nullptr; }
    bool is_mirrored() const { return d_mirror.start != nullptr; }
    void* begin_write(queue& writer, int64_t items);
    void end_write(int64_t items, const event_ptr& written, queue& downloads);

    // For readers on the same device.
    const void* begin_read(queue& on, const buffer_reader& reader, int64_t items);
    void end_read(const buffer_reader& reader, int64_t items, const event_ptr& read);
    void stop_reading(const buffer_reader& reader);

    int space_available() override;
    void* write_pointer() override { return nullptr; }
    const void* _read_pointer(unsigned read_index) override;
    void post_work(int /*nitems*/) override {}

private:
    // Indices only ever get subtracted, so they may wrap at 2^32 whatever the ring's size.
    unsigned index_add(unsigned a, unsigned b) override { return a + b; }
    unsigned index_sub(unsigned a, unsigned b) override { return a - b; }
    int64_t bytes_in(uint64_t items) const { return int64_t(items * d_sizeof_item); }
    ring_memory host_memory(bool* is_pinned) const;

    device& d_device;
    int64_t d_largest_need = 0, d_held_downstream = 0;
    bool d_read_here = false, d_read_elsewhere = false, d_one_of_many = false, d_is_alias = false;
    std::shared_ptr<ring_storage> d_storage;
    ring_memory d_mirror;

    std::mutex d_shared_mutex; // for the members below
    int64_t d_published = 0;
    event_ptr d_on_host;
    std::set<const buffer_reader*> d_stopped;
    std::deque<std::vector<char>> d_zeros;
};

} // namespace gr::gpudsp
