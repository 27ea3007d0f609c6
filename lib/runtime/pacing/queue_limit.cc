#include "runtime/pacing/queue_limit.h"

#include "runtime/gnuradio_internals.h"

#include <gnuradio/block_detail.h>
#include <gnuradio/buffer_reader.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gr::gpudsp {
namespace {

/// How long "recently" is. A queue holds `fraction` of this time, which must outlast a slow
/// reader's call and the scheduler's hiccups.
constexpr double memory_seconds = 0.15;

/// A tag takes about 200 bytes of the host's memory.
constexpr double max_queued_tags = 1 << 15;

} // namespace

queue_limit::queue_limit(gr::buffer& stream, settings chosen)
    : d_stream(stream), d_settings(std::move(chosen)),
      d_recently_taken(double(d_settings.initial) / d_settings.fraction),
      d_window(std::make_shared<std::atomic<int64_t>>(d_settings.stock_items - 1)),
      d_time(d_settings.clock->seconds())
{
}

void queue_limit::add_backlog(const buffer_reader_sptr& reader, int64_t items, double horizon)
{
    d_backlogs.push_back({reader, reader->link()->detail().get(), items, horizon});
}

int64_t queue_limit::allowed_by(const backlog& bound) const
{
    // Once a reader has ended, the others get all that its stock buffer would still have taken.
    const bool serves_others = d_stream.done() && d_stream.nreaders() > 1;
    const int64_t items = std::max(bound.items, serves_others ? d_settings.stock_items - 1 : 0);
    return std::max({items, d_settings.min_limit, d_settings.need + d_smallest_call - 1});
}

void queue_limit::follow_readers(bool are_behind)
{
    const double now = d_settings.readers_clock->seconds();
    const double elapsed = now - std::exchange(d_readers_time, now);
    d_behind = are_behind ? d_behind + elapsed : 0;
    // A shorter backlog may only mean that a reader was waiting for a core.
    if (d_behind > memory_seconds)
        d_settings.clock->catch_up(d_time + elapsed);
}

void queue_limit::note_progress(int64_t written, int64_t unread)
{
    const int64_t taken = written - unread;
    const bool items_waited = d_full || d_written - taken >= d_settings.need;
    if (d_settings.readers_clock)
        follow_readers(items_waited);
    const double now = d_settings.clock->seconds();
    if (items_waited)
        d_waited += now - d_time;
    if (taken > d_taken) {
        // One long wait is a stall, such as a disk's, and says little about the pace.
        const double forgetting = std::exp(-std::min(d_waited / memory_seconds, 1.0));
        d_recently_taken = std::min(d_recently_taken * forgetting + double(taken - d_taken),
                                    double(d_settings.capacity) / d_settings.fraction);
        d_taken = taken;
        d_waited = 0;
    }
    d_time = now;
    d_written = written;
    d_unread = unread;
}

int64_t queue_limit::limit_for(int64_t smallest_call, int64_t tags) const
{
    // A reader that has ended takes no more, and the others should get all that still fits.
    if (d_stream.done())
        return d_settings.capacity;
    double slack = std::max(double(d_settings.min_slack), d_settings.fraction * d_recently_taken);
    if (tags > 0)
        slack = std::min(slack, double(d_unread + d_settings.tag_margin + 1) * max_queued_tags /
                                    double(tags));
    const int64_t limit =
        std::max<int64_t>(std::llround(slack), 1) + (d_settings.need - 1) + (smallest_call - 1);
    return std::min(std::max(limit, d_settings.min_limit), d_settings.capacity);
}

int64_t queue_limit::room(int64_t smallest_call)
{
    const auto written = int64_t(d_stream.nitems_written());
    // By the room that was offered: readers may have made a little more during the call.
    const int64_t fresh = written - d_written, unused = d_free - fresh;
    if (fresh > 0 && unused < std::max(smallest_call, std::min(fresh / 8, call_alignment)))
        d_full = true;
    d_smallest_call = smallest_call;
    d_offered_before_hold = 0;
    note_progress(written, max_unread(d_stream));
    d_limit = limit_for(smallest_call, drop_old_tags(d_stream, d_settings.tag_margin) +
                                           (courier() ? courier()->waiting() : 0));
    d_free = d_limit - d_unread;
    d_is_held_by_backlog = false;
    for (const backlog& bound : d_backlogs) {
        const auto reader = bound.reader.lock();
        if (!reader || bound.horizon - double(written) >= double(d_free))
            continue;
        const int64_t allowed = allowed_by(bound);
        if (const int64_t free =
                std::max(allowed - unread_by(*reader), int64_t(bound.horizon) - written);
            free <= d_free) {
            d_free = free;
            d_limit = allowed;
            d_is_held_by_backlog = true;
        }
    }

    // Once full, it stays so until a quarter is free. Else a slow reader would cut the stream
    // into tiny calls.
    if (d_free < smallest_call)
        d_full = true;
    else if (d_free >= d_limit / 4 || is_drained() || d_needs_every_item || d_stream.done())
        d_full = false;
    return d_full ? 0 : d_free;
}

void queue_limit::widen(bool beyond_stock)
{
    const int64_t doubled = 2 * std::max(d_limit, d_is_held_by_backlog ? 0 : d_unread);
    const bool is_bound = keeps_to_stock() && !beyond_stock;
    d_is_beyond_stock |= keeps_to_stock() && beyond_stock;
    const int64_t widest = is_bound ? d_settings.stock_items - 1 : d_settings.capacity;
    d_settings.min_limit =
        std::max(d_settings.min_limit, std::min({doubled, widest, d_settings.capacity}));
    d_needs_every_item = d_limit >= std::min(widest, d_settings.capacity);
    d_full = false;
}

void queue_limit::hold_to_stock()
{
    for (backlog& bound : d_backlogs)
        bound.horizon = 0;
    d_offered_before_hold = d_full ? 0 : d_free;
}

int64_t queue_limit::excess(bool with_last_offer) const
{
    const int64_t to_come = with_last_offer && !d_stream.done() ? d_offered_before_hold : 0;
    int64_t items = 0;
    for (const backlog& bound : d_backlogs)
        if (const auto reader = bound.reader.lock(); reader && !bound.detail->done())
            items = std::max(items, unread_by(*reader) + to_come - allowed_by(bound));
    return items;
}

} // namespace gr::gpudsp
