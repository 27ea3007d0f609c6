#pragma once

#include "runtime/buffers/ring_storage.h"
#include "runtime/pacing/queue_limit.h"
#include "runtime/pacing/run_status.h"

#include <gnuradio/buffer.h>
#include <gnuradio/buffer_type.h>
#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

/// The buffer behind each of our outputs: a ring on the writer's device and, only when a block
/// elsewhere reads it, a mirror in host memory. docs/design.md has the rules.
class ring : public gr::buffer {
public:
    /// A ring's memory for one run. Its readers are known only once the flowgraph starts.
    struct layout {
        int64_t items;
        int64_t longest_step; ///< the most items that the writer or a reader needs in one piece
        bool read_here, read_elsewhere;
        bool one_of_many; ///< of its block's outputs
        ring* alias_of;   ///< a ring whose memory it shows, instead of having any
        /// In a fused chain, the memory is that of all its rings, and holds the last one's samples.
        int64_t stored_item_bytes, stored_bytes, longest_stored_step;
    };
    struct pacing {
        std::shared_ptr<queue_limit> limit;
        /// The most that any reader elsewhere sees in a call; null if one sees all.
        std::shared_ptr<const std::atomic<int64_t>> window;
        std::shared_ptr<idle_clock> clock, readers_clock; ///< as in queue_limit::settings
        std::shared_ptr<run_status> status;
    };

    static const gr::buffer_type_base& type();
    static buffer_sptr make_buffer(int nitems, size_t sizeof_item, uint64_t lcm_nitems,
                                   uint32_t max_out_multiple, block_sptr link, block_sptr owner);
    ring(int nitems, size_t sizeof_item, uint64_t lcm_nitems, uint32_t max_out_multiple,
         const block_sptr& link);

    /// The ring behind `buffer`, if one of our blocks on `on` writes it.
    static ring* on_device(gr::buffer& buffer, const device& on);

    void plan(const layout& memory, pacing paced);
    const std::shared_ptr<ring_storage>& storage() const { return d_storage; }
    /// The bytes by which the writer of its memory may lead; in a fused chain, this ring's share.
    int64_t storage_bytes() const { return d_layout.stored_bytes; }
    int64_t stored_item_bytes() const { return d_layout.stored_item_bytes; }

    // For the writer, in this order.
    void allocate();
    bool is_mirrored() const { return d_mirror.start != nullptr; }
    /// The most items that can be written in one piece, wherever the ring has got to.
    int64_t longest_step() const { return d_storage->memory.overhang / stored_item_bytes(); }
    /// The items that fit, whatever the queue's limit.
    int64_t free_items();
    /// The most items that can be written in one piece.
    int64_t contiguous_room() const;
    void* begin_write(queue& writer, int64_t items);
    void end_write(queue& writer, int64_t items);
    /// `downloads` is needed if the ring is mirrored.
    void publish(int64_t items, const event_ptr& written, queue* downloads);

    // NOLINTNEXTLINE(modernize-use-override): GNU Radio asks for it only after 3.10.12
    buffer_type get_buffer_type() const { return type(); }
    int space_available() override;
    void* write_pointer() override { return nullptr; }
    const void* _read_pointer(unsigned read_index) override;
    void post_work(int /*nitems*/) override {}

private:
    // Indices only ever get subtracted, so they may wrap at 2^32 whatever the ring's size.
    unsigned index_add(unsigned a, unsigned b) override { return a + b; }
    unsigned index_sub(unsigned a, unsigned b) override { return a - b; }
    // After a call without output, the scheduler would wait for every reader's call to end.
    void on_lock(gr::thread::scoped_lock& /*lock*/) override {}
    void on_unlock() override {}

    int64_t bytes_in(uint64_t items) const { return int64_t(items * d_sizeof_item); }
    int64_t stored_bytes_in(int64_t items) const { return items * stored_item_bytes(); }
    int64_t room_behind_aliases();
    void wait_until_on_host(event& arrived);

    device& d_device;
    const std::atomic<int64_t>& d_smallest_call; // of the writer
    layout d_layout{};
    pacing d_pacing;
    std::shared_ptr<ring_storage> d_storage;
    ring_memory d_mirror;

    std::mutex d_shared_mutex; // for the members below
    int64_t d_published = 0;
    /// For each stretch that may still be on its way to the host: its first item, and its arrival.
    std::deque<std::pair<int64_t, event_ptr>> d_arrivals;
    std::deque<std::vector<char>> d_zeros;
};

} // namespace gr::gpudsp
