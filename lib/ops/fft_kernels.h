#pragma once

#include "ops/fft_job.h"
#include "ops/support.h"

namespace gr::gpudsp {

constexpr int shortest_device_fft = 8, longest_row_fft = 4096, longest_column_fft = 1024;

/// Whether device_fft serves this length, up to `longest`, on this device.
inline bool has_device_fft(const device& on, int64_t length, int64_t longest)
{
    constexpr size_t largest_tile = 72 << 10;
    return on.is_cuda() && is_power_of_two(length) && length >= shortest_device_fft &&
           length <= longest && cuda_shared_limit() >= largest_tile;
}

/// The table that device_fft needs.
template <class T>
device_array<cx<T>> fft_roots(device& on, queue& through, int64_t length)
{
    std::vector<cx<T>> roots(length);
    for (int64_t n = 0; n < length; n++)
        roots[n] = to_cx<T>(root_of_unity(-n, length));
    device_array<cx<T>> table;
    table.assign(on, through, roots.data(), length);
    return table;
}

template <class T>
void launch_row_fft(queue& on, const fft_job<T>& job, int64_t length, const cx<T>* roots);

/// Transforms the columns of `matrices` matrices of length x width. `in` may be `out`.
template <class T>
struct column_fft_job {
    const cx<T>* in;
    cx<T>* out;
    const cx<T>* roots;
    int64_t matrices, length, width;
    bool forward;
    T scale;
};

template <class T>
void launch_column_fft(queue& on, const column_fft_job<T>& job);

} // namespace gr::gpudsp
