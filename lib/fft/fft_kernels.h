#pragma once

#include "core/support.h"
#include "fft/fft_job.h"

namespace gr::gpudsp {

constexpr int shortest_device_fft = 8, longest_row_fft = 4096, longest_column_fft = 1024;

/// Whether device_fft serves this length, up to `longest`, on this device.
inline bool has_device_fft(const device& on, int64_t length, int64_t longest)
{
    constexpr int largest_tile = 72 << 10;
    return on.is_cuda() && is_power_of_two(length) && length >= shortest_device_fft &&
           length <= longest && query_resources().shared_bytes >= largest_tile;
}

/// Where device_fft's table has exp(-2 pi j m k / span) for k = 0, 1, ... below span / 2, with m
/// one of 1, 4, 8 and 12. So neighbouring threads read neighbouring entries.
GPUDSP_HD constexpr int roots_start(int span, int m) { return 2 * span + m / 4 * (span / 2); }
template <class T>
device_array<cx<T>> fft_roots(device& on, queue& through, int64_t length)
{
    std::vector<cx<T>> roots(4 * length);
    for (int span = 2; span <= length; span *= 2)
        for (const int m : {1, 4, 8, 12})
            for (int64_t k = 0; k < span / 2; k++)
                roots[roots_start(span, m) + k] = to_cx<T>(root_of_unity(-m * k, span));
    device_array<cx<T>> table;
    table.assign(on, through, roots.data(), int64_t(roots.size()));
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
