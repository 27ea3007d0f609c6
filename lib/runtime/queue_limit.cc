#include "runtime/queue_limit.h"

#include "runtime/gnuradio_internals.h"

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
      d_time(d_settings.clock->seconds())
{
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
    double slack = std::max(double(d_settings.slowest), d_settings.fraction * d_recently_taken);
    if (tags > 0)
        slack = std::min(slack, double(d_unread + d_settings.tag_margin + 1) * max_queued_tags /
                                    double(tags));
    const int64_t limit =
        std::max<int64_t>(std::llround(slack), 1) + (d_settings.need - 1) + (smallest_call - 1);
    return std::min(std::max(limit, d_settings.promised), d_settings.capacity);
}

int64_t queue_limit::room(int64_t smallest_call)
{
    const auto written = int64_t(d_stream.nitems_written());
    // By the room that was offered: readers may have made a little more during the call.
    const int64_t fresh = written - d_written, unused = d_limit - d_unread - fresh;
    if (fresh > 0 && unused < std::max(smallest_call, std::min(fresh / 8, call_alignment)))
        d_full = true;
    d_smallest_call = smallest_call;
    note_progress(written, most_unread(d_stream));
    d_limit = limit_for(smallest_call, drop_old_tags(d_stream, d_settings.tag_margin));

    // Once full, it stays so until a quarter is free. Else a slow reader would cut the stream
    // into crumbs.
    const int64_t free = d_limit - d_unread;
    if (free < smallest_call)
        d_full = true;
    else if (free >= d_limit / 4 || is_drained() || d_needs_every_item)
        d_full = false;
    return d_full ? 0 : free;
}

void queue_limit::widen()
{
    d_settings.promised = std::min(2 * std::max(d_limit, d_unread), d_settings.capacity);
    d_needs_every_item = d_limit == d_settings.capacity;
    d_full = false;
}

} // namespace gr::gpudsp
