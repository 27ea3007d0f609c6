#pragma once

#include "runtime/buffers/tag_courier.h"
#include "runtime/pacing/idle_clock.h"

#include <gnuradio/buffer.h>
#include <gnuradio/gpudsp/api.h>

#include <atomic>
#include <memory>

namespace gr::gpudsp {

/// Long calls end on a multiple of this many items. Copies and kernels are a tenth slower from an
/// address that is not aligned, and one short call would shift all that follow.
constexpr int64_t call_alignment = 256;

/// Of what was taken recently, the last queue may hold this much, and all that lead to it as much
/// again between them. A burst that fills the buffers downstream then grows by a bounded factor on
/// its way up, however long the chain and however often it passes through stock blocks.
inline double queued_fraction(bool is_last_queue, int queues_on_longest_path)
{
    return 0.5 / (is_last_queue ? 1 : queues_on_longest_path);
}

/// Decides how much may wait in a buffer, whose size is only a ceiling.
///
/// The limit is a fraction of what the readers have taken recently, so it grows with every item
/// that they take. "Recently" is by a clock that runs only while items wait and our blocks are
/// idle, which means that something else sets the pace. Behind a sound card the limit therefore
/// settles at a fixed time's worth. At full rate, or behind a radio, it grows to the ceiling.
///
/// At over half of their top rate our blocks would never be idle, because they would be filling
/// queues that grow as fast. So the clock also runs while a reader elsewhere stays behind.
///
/// Within that limit, a reader may have a stock backlog, which is a fixed count.
///
/// The buffer's mutex guards all of it.
class GPUDSP_API queue_limit {
public:
    struct settings {
        int64_t capacity;
        int64_t min_limit;
        int64_t need;      ///< the items that readers must see before they can go on
        int64_t min_slack; ///< the limit beyond `need`, however slow the stream
        int64_t initial;   ///< the same, until the stream turns out to be slow
        double fraction;
        int64_t tag_margin; ///< the items by which readers may look back for tags
        std::shared_ptr<idle_clock> clock;
        /// Stands still while readers wait for a download. Null unless they can set the pace.
        std::shared_ptr<idle_clock> readers_clock;
        int64_t stock_items;                  ///< of the buffer among stock blocks
        std::shared_ptr<tag_courier> courier; ///< null if the tags lie in the buffer
    };

    queue_limit(gr::buffer& stream, settings chosen);

    /// Once the stream has had `horizon` items, at most `items` wait for this reader.
    void add_backlog(const buffer_reader_sptr& reader, int64_t items, double horizon);
    /// The most items that a reader that is not ours sees in a call.
    std::shared_ptr<const std::atomic<int64_t>> window() const { return d_window; }

    const std::shared_ptr<tag_courier>& courier() const { return d_settings.courier; }

    /// What the writer may add now. It cannot use less than `smallest_call`.
    int64_t room(int64_t smallest_call);

    /// Whether the last room() gave none.
    bool is_full() const { return d_full; }
    /// Whether the limit, and not the buffer's size, holds the writer back.
    bool holds_writer() const
    {
        return d_full && d_unread + d_smallest_call <= d_settings.capacity;
    }
    bool is_drained() const { return d_unread < d_settings.need; }
    int64_t items() const { return d_limit; }
    bool is_below_stock() const { return d_limit < d_settings.stock_items - 1; }
    /// Whether stock's buffer is a bound that widen() keeps to, unless told otherwise.
    bool keeps_to_stock() const { return d_is_held_by_backlog && !d_is_beyond_stock; }

    /// Doubles the limit for good, because the readers need more than they declared.
    void widen(bool beyond_stock);
    /// Likewise for the window.
    void widen_window() { *d_window = std::min(2 * *d_window, d_settings.capacity); }
    /// Puts every horizon in the past.
    void hold_to_stock();
    /// How many items too many wait. A writer may yet fill the room that it was offered before the
    /// hold, until it has asked again.
    int64_t excess(bool with_last_offer) const;

private:
    struct backlog {
        std::weak_ptr<const buffer_reader> reader; // which may own this limit
        const block_detail* detail;                // which owns the reader
        int64_t items;
        double horizon;
    };

    int64_t allowed_by(const backlog& bound) const;
    void note_progress(int64_t written, int64_t unread);
    void follow_readers(bool are_behind);
    int64_t limit_for(int64_t smallest_call, int64_t tags) const;

    gr::buffer& d_stream;
    settings d_settings;
    double d_recently_taken;
    double d_waited = 0; ///< since items were last taken
    double d_behind = 0; ///< since the readers last caught up
    std::vector<backlog> d_backlogs;
    std::shared_ptr<std::atomic<int64_t>> d_window;
    bool d_full = false, d_needs_every_item = false;
    bool d_is_held_by_backlog = false, d_is_beyond_stock = false;
    // As they were at the last call of room().
    double d_time, d_readers_time = 0;
    int64_t d_written = 0, d_unread = 0, d_taken = 0, d_limit = 0, d_free = 0;
    int64_t d_smallest_call = 1, d_offered_before_hold = 0;
};

} // namespace gr::gpudsp
