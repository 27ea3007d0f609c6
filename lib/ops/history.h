#pragma once

#include "ops/support.h"

namespace gr::gpudsp {

/// A call's input, with the samples before it at negative indices.
template <class S>
struct stream_view {
    const S* past_end;
    const S* now;

    GPUDSP_HD const S& operator[](int64_t index) const { return (index < 0 ? past_end : now)[index]; }

    /// `count` samples in a row, on the host. They go through `spare` if they span both parts.
    const S* contiguous(int64_t first, int64_t count, std::vector<S>& spare) const
    {
        if (first >= 0 || first + count <= 0)
            return &(*this)[first];
        spare.assign(past_end + first, past_end);
        spare.insert(spare.end(), now, now + first + count);
        return spare.data();
    }
};

/// The last samples of a stream, zero before it begins.
template <class S>
class history {
public:
    history(const op& owner, int64_t length) : d_owner(owner) { lengthen(length); }

    stream_view<S> before(const S* now) const { return {d_current.get() + d_length, now}; }

    /// Call after the work that reads before(now) is enqueued.
    void append(const S* now, int64_t count)
    {
        const int64_t fresh = std::min(count, d_length), kept = d_length - fresh;
        queue& on = d_owner.queue();
        on.copy(d_next.get(), d_current.get() + fresh, kept * sizeof(S));
        on.copy(d_next.get() + kept, now + count - fresh, fresh * sizeof(S));
        std::swap(d_current, d_next);
    }

    void clear() { d_owner.queue().zero(d_current.get(), d_length * sizeof(S)); }

    /// Samples older than those kept so far read as zero.
    void lengthen(int64_t length)
    {
        if (length <= d_length)
            return;
        device_array<S> longer, next;
        longer.reserve(d_owner.device(), length);
        next.reserve(d_owner.device(), length);
        const int64_t added = length - d_length;
        d_owner.queue().zero(longer.get(), added * sizeof(S));
        d_owner.queue().copy(longer.get() + added, d_current.get(), d_length * sizeof(S));
        d_current = longer;
        d_next = next;
        d_length = length;
    }

private:
    const op& d_owner;
    device_array<S> d_current, d_next;
    int64_t d_length = 0;
};

} // namespace gr::gpudsp
