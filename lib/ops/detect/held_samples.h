#pragma once

#include "core/support.h"

namespace gr::gpudsp {

/// A stream's samples from some place up to the newest, in a ring that grows as needed.
class held_samples {
public:
    /// By their places in the stream. Those not held read as zero.
    struct view {
        const cf32* ring;
        int64_t mask, begin, end;
        GPUDSP_HD cf32 operator()(int64_t place) const
        {
            return place >= begin && place < end ? ring[place & mask] : cf32{};
        }
    };

    explicit held_samples(const op& owner) : d_owner(owner) {}

    view samples() const { return {d_ring.get(), d_size - 1, d_begin, d_end}; }
    void restart() { d_begin = d_end = 0; }
    void drop_before(int64_t place) { d_begin = std::clamp(place, d_begin, d_end); }

    void append(const cf32* in, int64_t count)
    {
        if (const int64_t needed = d_end + count - d_begin; needed > d_size) {
            held_samples larger(d_owner);
            larger.d_size = int64_t(1) << log2_up(needed);
            larger.d_ring.reserve(d_owner.device(), larger.d_size);
            larger.for_each_stretch(d_begin, d_end - d_begin,
                                    [&](cf32* at, int64_t done, int64_t length) {
                                        copy_out(at, d_begin + done, length);
                                    });
            d_ring = larger.d_ring;
            d_size = larger.d_size;
        }
        for_each_stretch(d_end, count, [&](cf32* at, int64_t done, int64_t length) {
            d_owner.queue().copy(at, in + done, length * sizeof(cf32));
        });
        d_end += count;
    }

    void copy_out(cf32* out, int64_t place, int64_t count) const
    {
        for_each_stretch(place, count, [&](const cf32* at, int64_t done, int64_t length) {
            d_owner.queue().copy(out + done, at, length * sizeof(cf32));
        });
    }

private:
    template <class Use>
    void for_each_stretch(int64_t place, int64_t count, const Use& use) const
    {
        for (int64_t done = 0; done < count;) {
            const int64_t at = (place + done) % d_size,
                          length = std::min(count - done, d_size - at);
            use(d_ring.get() + at, done, length);
            done += length;
        }
    }

    const op& d_owner;
    device_array<cf32> d_ring;
    int64_t d_size = 0, d_begin = 0, d_end = 0;
};

} // namespace gr::gpudsp
