#include "ops/transforms/place_matrices.h"

#include "core/prefetch.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

/// A thread takes a tile of rows by items at one place, so that each load serves several products.
/// Its neighbours take the next places of a stretch. A team of tiles takes the same stretch, and so
/// finds its weights or its samples in the cache.
template <class T>
struct place_tiles {
    static constexpr int rows = 4, items = 32 / sizeof(T), team = 4;
    twiddle_job<T> job;
    detail::divider width, stretches, row_tiles;

    explicit place_tiles(const twiddle_job<T>& job)
        : job(job), width(std::min<int64_t>(job.frame, warp)),
          stretches(divide_up(job.frame, width.by())), row_tiles(divide_up(job.rows, rows))
    {
    }
    int64_t threads() const
    {
        const int64_t teams = divide_up(divide_up(job.items, items) * row_tiles.by(), team);
        return teams * stretches.by() * team * width.by();
    }

    GPUDSP_HD void operator()(int64_t thread) const
    {
        const int64_t member = width.quotient(thread), teams = stretches.quotient(member / team);
        const int64_t stretch = member / team - teams * stretches.by();
        const int64_t place = thread + (stretch - member) * width.by();
        const int64_t tile = teams * team + member % team, item_tile = row_tiles.quotient(tile);
        const int64_t first_item = item_tile * items,
                      first_row = (tile - item_tile * row_tiles.by()) * rows;
        if (place >= job.frame || first_item >= job.items)
            return;

        // Beyond its last row or item, a tile repeats that one, and stores nothing.
        const int last_row = int(minimum<int64_t>(job.rows - first_row, rows)) - 1;
        const int last_item = int(minimum<int64_t>(job.items - first_item, items)) - 1;
        const unsigned frame = unsigned(job.frame), size = unsigned(job.channels) * frame;
        const cx<T>* weights = job.matrix + first_row * size + place;
        const cx<T>* in = job.in + first_item * size + place;
        cx<T> sums[items][rows] = {};
#pragma unroll 1 // so that its registers leave room for two thread blocks
        for (unsigned at = 0; at < size; at += frame) {
            cx<T> samples[items];
            GPUDSP_UNROLL
            for (int item = 0; item < items; item++)
                samples[item] = (in + at)[minimum(item, last_item) * size];
#ifdef __CUDA_ARCH__
            // The next channel, or too few loads would be on their way to fill the bus.
            if (constexpr int in_sector = 32 / sizeof(cx<T>);
                at + frame < size && threadIdx.x % in_sector == 0)
                for (int item = 0; item < items; item++)
                    prefetch(in + at + frame + minimum(item, last_item) * size);
#endif
            GPUDSP_UNROLL
            for (int row = 0; row < rows; row++) {
                const cx<T> weight = (weights + at)[minimum(row, last_row) * size];
                GPUDSP_UNROLL
                for (int item = 0; item < items; item++)
                    sums[item][row] = multiply_add(weight, samples[item], sums[item][row]);
            }
        }
        cx<T>* const out = job.out + (first_item * job.rows + first_row) * frame + place;
        GPUDSP_UNROLL
        for (int i = 0; i < items * rows; i++)
            if (const int item = i / rows, row = i % rows; item <= last_item && row <= last_row)
                out[(item * job.rows + row) * frame] = sums[item][row];
    }
};

template <class T>
void multiply_on_cpu(const twiddle_job<T>& job)
{
    const int64_t frame = job.frame, size = job.channels * frame;
    for (int64_t item = 0; item < job.items; item++)
        for (int64_t row = 0; row < job.rows; row++) {
            const cx<T>* __restrict weights = job.matrix + row * size;
            const cx<T>* __restrict in = job.in + item * size;
            cx<T>* __restrict out = job.out + (item * job.rows + row) * frame;
            std::fill_n(out, frame, cx<T>{});
            for (int64_t at = 0; at < size; at += frame)
                for (int64_t place = 0; place < frame; place++)
                    out[place] = multiply_add(weights[at + place], in[at + place], out[place]);
        }
}

} // namespace

template <class T>
void enqueue_place_matrices(const op& owner, const twiddle_job<T>& job)
{
    if (owner.device().is_host())
        return owner.queue().call([job] { detail::vectorised([&] { multiply_on_cpu(job); }); });
    const place_tiles<T> tiles(job);
    for_each(owner.queue(), tiles.threads(), tiles);
}

template void enqueue_place_matrices(const op&, const twiddle_job<float>&);
template void enqueue_place_matrices(const op&, const twiddle_job<double>&);

} // namespace gr::gpudsp
