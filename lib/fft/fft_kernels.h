#pragma once

#include "core/support.h"
#include "fft/fft_job.h"

namespace gr::gpudsp {

constexpr int shortest_device_fft = 8, longest_row_fft = 4096, longest_column_fft = 1024;

/// Enough to fill memory sectors, and a thread block of 128 threads.
template <class T>
constexpr int columns_in_block(int64_t length)
{
    return int(maximum<int64_t>(128 * 16 / maximum<int64_t>(length, 16),
                                (length <= 256 ? 128 : 64) / sizeof(cx<T>)));
}

/// Whether device_fft serves `transforms` of this length at once, on this device.
template <class T>
bool has_device_fft(const device& on, int64_t length, int64_t transforms)
{
    constexpr int64_t for_sums = 1 << 10; // that a kernel keeps beside the padded tile
    return on.is_cuda() && is_power_of_two(length) && length >= shortest_device_fft &&
           (length + length / 16) * transforms * int64_t(sizeof(cx<T>)) + for_sums <=
               query_resources().shared_bytes;
}
template <class T>
bool has_row_fft(const device& on, int64_t length)
{
    return length <= longest_row_fft && has_device_fft<T>(on, length, 1);
}
template <class T>
bool has_column_fft(const device& on, int64_t length)
{
    return length <= longest_column_fft &&
           has_device_fft<T>(on, length, columns_in_block<T>(length));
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
