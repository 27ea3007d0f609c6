#pragma once

#include "core/support.h"

namespace gr::gpudsp {

/// The items that a loop still needs from earlier calls, followed by those of this one.
class held_input {
public:
    explicit held_input(const op& owner)
        : d_owner(owner), d_item_bytes(owner.shape().inputs[0].item_bytes())
    {
    }

    const char* data() const { return d_items.get() + d_first * d_item_bytes; }
    int64_t size() const { return d_size; }

    void start_with_zeros(int64_t count)
    {
        d_first = 0;
        d_size = count;
        d_owner.queue().zero(d_items.reserve(d_owner.device(), count * d_item_bytes + 1),
                             count * d_item_bytes);
    }
    void append(const void* items, int64_t count)
    {
        char* joined = d_spare.reserve(d_owner.device(), (d_size + count) * d_item_bytes + 1);
        if (d_owner.queue().is_dry_run())
            return;
        d_owner.queue().copy(joined, data(), d_size * d_item_bytes);
        d_owner.queue().copy(joined + d_size * d_item_bytes, items, count * d_item_bytes);
        std::swap(d_items, d_spare);
        d_first = 0;
        d_size += count;
    }
    void keep(int64_t begin, int64_t end)
    {
        d_first += begin;
        d_size = end - begin;
    }

private:
    const op& d_owner;
    int64_t d_item_bytes, d_first = 0, d_size = 0;
    device_array<char> d_items, d_spare;
};

} // namespace gr::gpudsp
