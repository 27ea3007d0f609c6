#pragma once

#include <gnuradio/tags.h>

#include <algorithm>
#include <deque>
#include <mutex>

namespace gr::gpudsp {

/// A tag_t can only be copied, which changes three shared counts.
struct movable_tag {
    uint64_t offset;
    pmt::pmt_t key, value, srcid;

    tag_t copy() const
    {
        tag_t tag;
        std::tie(tag.offset, tag.key, tag.value, tag.srcid) = std::tie(offset, key, value, srcid);
        return tag;
    }
};

/// Takes a stream's tags to its one reader, if that only passes them on. GNU Radio's buffers copy
/// each tag into a tree and out again, so tags go through those only where they leave our blocks.
class tag_courier {
public:
    void send(std::vector<movable_tag>&& tags)
    {
        const std::lock_guard lock(d_mutex);
        const auto earlier = std::ptrdiff_t(d_tags.size());
        std::move(tags.begin(), tags.end(), std::back_inserter(d_tags));
        const auto is_earlier = [](const movable_tag& a, const movable_tag& b) {
            return a.offset < b.offset;
        };
        if (!std::is_sorted(d_tags.begin() + std::max<std::ptrdiff_t>(earlier - 1, 0), d_tags.end(),
                            is_earlier))
            std::stable_sort(d_tags.begin(), d_tags.end(), is_earlier);
    }

    /// Appends those that lie from `begin` to `end` once they are delayed, and drops older ones.
    void deliver(std::vector<movable_tag>& tags, uint64_t begin, uint64_t end, uint64_t delay)
    {
        const std::lock_guard lock(d_mutex);
        for (; !d_tags.empty() && d_tags.front().offset + delay < end; d_tags.pop_front())
            if ((d_tags.front().offset += delay) >= begin)
                tags.push_back(std::move(d_tags.front()));
    }

    int64_t waiting() const
    {
        const std::lock_guard lock(d_mutex);
        return int64_t(d_tags.size());
    }

private:
    mutable std::mutex d_mutex;
    std::deque<movable_tag> d_tags;
};

} // namespace gr::gpudsp
