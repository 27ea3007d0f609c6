#pragma once

#include <gnuradio/gpudsp/op.h>

#include <algorithm>

namespace gr::gpudsp {

inline memory allocate_zeros(device& on, queue& through, size_t bytes)
{
    memory zeros = on.allocate(bytes);
    through.zero(zeros.get(), bytes);
    return zeros;
}

/// An array in device memory.
template <class T>
class device_array {
public:
    T* get() const { return reinterpret_cast<T*>(d_memory.get()); }

    /// Room for `count` values. Growing loses the contents.
    T* reserve(device& on, int64_t count)
    {
        if (count > d_capacity) {
            // Doubling keeps reallocations, which stall the GPU, rare.
            const int64_t generous = std::min(2 * d_capacity, int64_t((64 << 20) / sizeof(T)));
            *this = {};
            d_memory = on.allocate(std::max(count, generous) * sizeof(T));
            d_capacity = std::max(count, generous);
        }
        return get();
    }

    void assign(const op& owner, const std::vector<T>& values)
    {
        assign(owner.device(), owner.queue(), values.data(), int64_t(values.size()));
    }
    void assign(device& on, queue& through, const T* values, int64_t count)
    {
        // The old values stay if there is no memory for the new.
        device_array next = count > d_capacity ? device_array{} : *this;
        through.upload(next.reserve(on, count), values, count * sizeof(T));
        through.finish();
        *this = next;
    }

    std::vector<T> read(queue& through, int64_t count) const
    {
        std::vector<T> values(count);
        through.download(values.data(), get(), count * sizeof(T));
        through.finish();
        return values;
    }

private:
    memory d_memory;
    int64_t d_capacity = 0;
};

} // namespace gr::gpudsp
