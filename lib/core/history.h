#pragma once

#include "core/copies.h"
#include "core/stream_view.h"
#include "core/support.h"

namespace gr::gpudsp {

/// The last `length` samples of a stream, zero before it begins. A read that starts among them
/// may run on for `reach` samples into the call.
template <class S>
class history {
public:
    history(const op& owner, int64_t length, int64_t reach = 0) : d_owner(owner)
    {
        lengthen(length, reach);
    }

    /// Also sets aside what the next call will need.
    stream_view<S> before(const S* now, int64_t count)
    {
        S* seam = d_current.get() + d_length;
        const int64_t fresh = std::min(count, d_length), kept = d_length - fresh;
        if (d_length > 0)
            copy_together(d_owner.queue(),
                          {{{seam, now, std::min(count, d_reach) * sizeof(S)},
                            {d_next.get(), d_current.get() + fresh, kept * sizeof(S)},
                            {d_next.get() + kept, now + count - fresh, fresh * sizeof(S)}}});
        return view(now);
    }

    /// Instead of before(), for a kernel that needs no reach, and itself fills next().
    stream_view<S> view(const S* now) const { return {d_current.get() + d_length, now}; }
    S* next() const { return d_next.get(); }

    /// Moves past the samples last given to before(). Call it once nothing more can fail.
    void advance()
    {
        if (!d_owner.queue().is_dry_run())
            std::swap(d_current, d_next);
    }

    /// before() reads no more samples than this at either end of a call.
    int64_t extent() const { return std::max(d_length, d_reach); }

    void clear() { d_owner.queue().zero(d_current.get(), d_length * sizeof(S)); }

    /// Samples older than those kept so far read as zero.
    void lengthen(int64_t length, int64_t reach)
    {
        if (length <= d_length && reach <= d_reach)
            return;
        length = std::max(length, d_length);
        reach = std::max(reach, d_reach);
        device_array<S> longer, next;
        longer.reserve(d_owner.device(), length + reach);
        next.reserve(d_owner.device(), length + reach);
        const int64_t added = length - d_length;
        d_owner.queue().zero(longer.get(), added * sizeof(S));
        d_owner.queue().copy(longer.get() + added, d_current.get(), d_length * sizeof(S));
        d_current = longer;
        d_next = next;
        d_length = length;
        d_reach = reach;
    }

private:
    const op& d_owner;
    device_array<S> d_current, d_next;
    int64_t d_length = 0, d_reach = 0;
};

} // namespace gr::gpudsp
