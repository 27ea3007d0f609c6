#pragma once

#include "fusion/fusion.h"

#include <cstring>
#include <deque>

namespace gr::gpudsp {

/// The work of element-wise blocks that the op after them does as it reads. That op may get to a
/// sample long after they have passed it on, so this keeps the settings that each sample met.
class deferred_maps {
public:
    deferred_maps(int sample_bytes, const map_chain& first)
        : d_sample_bytes(sample_bytes), d_settings{{0, first}}
    {
    }

    /// The maps have passed on `count` more samples.
    void note(int64_t count, const map_chain& maps)
    {
        const std::lock_guard lock(d_mutex);
        const map_chain& last = d_settings.back().maps;
        if (std::memcmp(maps.maps, last.maps, maps.length * sizeof(sample_map)) != 0)
            d_settings.push_back({d_noted, maps});
        d_noted += count;
    }

    // For the reader, whose next samples lie at `samples`.

    /// Empty if a setting changes among the next `count`.
    std::optional<unmapped_input> input(const void* samples, int64_t count)
    {
        const std::lock_guard lock(d_mutex);
        while (d_settings.size() > 1 && d_settings[1].first <= d_read)
            d_settings.pop_front();
        if (d_settings.size() > 1 && d_settings[1].first < d_read + count)
            return {};
        return unmapped_input{samples, d_sample_bytes, d_settings[0].maps};
    }

    /// Maps those from `begin` to `end` into the same places of `out`, in a pass of their own.
    template <class S>
    void apply(const op& reader, const void* samples, int64_t begin, int64_t end, S* out)
    {
        const std::lock_guard lock(d_mutex);
        for (auto latest = d_settings.rbegin(); begin < end; ++latest)
            if (const int64_t from = std::max(latest->first - d_read, begin); from < end) {
                enqueue_maps(reader,
                             {static_cast<const char*>(samples) + from * d_sample_bytes, nullptr,
                              out + from, end - from, d_sample_bytes, map_chain_job::one_input,
                              latest->maps},
                             false);
                end = from;
            }
    }

    void advance(const op& reader, int64_t count)
    {
        d_read += reader.queue().is_dry_run() ? 0 : count;
    }

private:
    struct setting {
        int64_t first;
        map_chain maps;
    };

    int d_sample_bytes;
    int64_t d_read = 0;
    std::mutex d_mutex; ///< for those below
    int64_t d_noted = 0;
    std::deque<setting> d_settings;
};

} // namespace gr::gpudsp
