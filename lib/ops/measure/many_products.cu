#include "ops/measure/many_products.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

/// A thread sums the products of 8 inputs with 8 others, over one piece of one channel. A stretch
/// of channels is one cache line wide, and its tiles are neighbours, so that they share their
/// loads.
struct wide_tiles {
    static constexpr int side = 8, widest_stretch = 16;
    many_products_job job;
    int sides;
    detail::divider width, tiles, stretches;

    explicit wide_tiles(const many_products_job& job)
        : job(job), sides(int(divide_up(job.input_count, side))),
          width(std::min<int64_t>(job.channels, widest_stretch)), tiles(sides * (sides + 1) / 2),
          stretches(divide_up(job.channels, width.by()))
    {
    }
    int64_t threads() const { return job.cut.pieces() * stretches.by() * tiles.by() * width.by(); }

    struct row_samples {
        cf32 first[side], second[side];
    };
    /// Beyond the last input, the job's pointers repeat it.
    GPUDSP_HD row_samples load(int top, int left, int64_t at) const
    {
        row_samples row;
        GPUDSP_UNROLL
        for (int i = 0; i < side; i++) {
            row.first[i] = job.inputs[top + i][at];
            row.second[i] = job.inputs[left + i][at];
        }
        return row;
    }
    static GPUDSP_HD void add(cf32 (&sums)[side * side], const row_samples& row)
    {
        GPUDSP_UNROLL
        for (int i = 0; i < side * side; i++)
            sums[i] = multiply_add(row.first[i / side], conjugate(row.second[i % side]), sums[i]);
    }

    GPUDSP_HD void operator()(int64_t thread) const
    {
        const int64_t tile = width.quotient(thread), stretch = tiles.quotient(tile);
        const int64_t piece = stretches.quotient(stretch);
        const int64_t channel = thread + (stretch - piece * stretches.by() - tile) * width.by();
        if (channel >= job.channels)
            return;
        int top = 0, left = int(tile - stretch * tiles.by());
        while (left >= sides)
            left -= sides - ++top;
        top *= side;
        left *= side;

        cf32 sums[side * side] = {};
        if (const row_range rows = job.cut.piece(piece); rows.begin < rows.end) {
            // So few of these threads fit a multiprocessor that each must load a row ahead.
            const int64_t end = rows.end * job.channels;
            int64_t at = rows.begin * job.channels + channel;
            row_samples even = load(top, left, at);
            for (; at + job.channels < end; at += 2 * job.channels) {
                const row_samples odd = load(top, left, at + job.channels);
                add(sums, even);
                even = load(top, left, at + 2 * job.channels < end ? at + 2 * job.channels : at);
                add(sums, odd);
            }
            if (at < end)
                add(sums, even);
        }
        GPUDSP_UNROLL
        for (int n = 0; n < side * side; n++)
            if (const int i = top + n / side, j = left + n % side; i <= j && j < job.input_count)
                job.store(piece, i, j, channel, sums[n]);
    }
};

void sum_on_cpu(const many_products_job& job)
{
    constexpr int64_t stretch = 32; // of channels, whose samples of one input stay in the cache
    const auto sum_pair = [&](int64_t piece, int i, int j, int64_t first, int64_t count) {
        const row_range rows = job.cut.piece(piece);
        cf32 sums[stretch] = {};
        for (int64_t row = rows.begin; row < rows.end; row++) {
            const cf32* a = job.inputs[i] + row * job.channels + first;
            const cf32* b = job.inputs[j] + row * job.channels + first;
            for (int64_t n = 0; n < count; n++)
                sums[n] = multiply_add(a[n], conjugate(b[n]), sums[n]);
        }
        for (int64_t n = 0; n < count; n++)
            job.store(piece, i, j, first + n, sums[n]);
    };
    for (int64_t piece = 0; piece < job.cut.pieces(); piece++)
        in_pieces(job.channels, stretch, [&](int64_t first, int64_t count) {
            for (int i = 0; i < job.input_count; i++)
                for (int j = i; j < job.input_count; j++)
                    sum_pair(piece, i, j, first, count);
        });
}

} // namespace

void enqueue_many_products(const op& owner, const many_products_job& job)
{
    if (owner.device().is_host())
        return owner.queue().call([job] { detail::vectorised([&] { sum_on_cpu(job); }); });
    wide_tiles tiles(job);
    std::fill(tiles.job.inputs + job.input_count, std::end(tiles.job.inputs),
              job.inputs[job.input_count - 1]);
    for_each(owner.queue(), tiles.threads(), tiles);
}

} // namespace gr::gpudsp
