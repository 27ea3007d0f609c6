#include "core/transpose.h"

namespace gr::gpudsp {

template <class S>
void run_cpu(const transpose_job<S>& job)
{
    constexpr int64_t tile = 16; // both sides of a tile stay in the cache
    const int64_t rows = job.rows, cols = job.cols;
    for (int64_t matrix = 0; matrix < job.matrices; matrix++) {
        const S* in = job.in + matrix * rows * cols;
        S* out = job.out + matrix * rows * cols;
        for (int64_t top = 0; top < rows; top += tile)
            for (int64_t left = 0; left < cols; left += tile)
                for (int64_t col = left; col < std::min(left + tile, cols); col++)
                    for (int64_t row = top; row < std::min(top + tile, rows); row++)
                        out[col * rows + row] = job.altered(in[row * cols + col]);
    }
}

template <class S>
void enqueue_transpose(queue& on, const transpose_job<S>& job)
{
    enqueue(on, job);
}
template void enqueue_transpose(queue&, const transpose_job<float>&);
template void enqueue_transpose(queue&, const transpose_job<double>&);
template void enqueue_transpose(queue&, const transpose_job<cf32>&);
template void enqueue_transpose(queue&, const transpose_job<cf64>&);

} // namespace gr::gpudsp
