#include "ops/filter_bank/column_sums.h"

#include <gnuradio/gpudsp/generate.h>

#include <cstring>

namespace gr::gpudsp {
namespace {

using floats = float __attribute__((vector_size(32)));
constexpr int64_t bins_a_vector = sizeof(floats) / sizeof(cf32);
// With two sums for each pair of a block and a channel, these fill AVX2's sixteen registers.
constexpr int tile_blocks = blocks_a_cpu_tile, tile_channels = 2;

inline floats loaded(const cf32* from)
{
    floats values;
    std::memcpy(&values, from, sizeof values);
    return values;
}

struct tile {
    const cf32 *spectra[tile_blocks], *response[tile_channels];
    cf32* out[tile_blocks][tile_channels];
};

/// Adds the products of `columns` columns, for one vector of bins.
inline void add_columns(const tile& at, int64_t bin, int64_t columns, int64_t bins, bool is_first)
{
    floats by_real[tile_blocks][tile_channels] = {}, by_imaginary[tile_blocks][tile_channels] = {};
    for (int64_t i = bin; i < columns * bins; i += bins) {
#pragma GCC unroll 4
        for (int c = 0; c < tile_channels; c++) {
            const floats h = loaded(at.response[c] + i);
            const floats real{h[0], h[0], h[2], h[2], h[4], h[4], h[6], h[6]};
            const floats imaginary{h[1], h[1], h[3], h[3], h[5], h[5], h[7], h[7]};
#pragma GCC unroll 4
            for (int b = 0; b < tile_blocks; b++) {
                const floats x = loaded(at.spectra[b] + i);
                by_real[b][c] += x * real;
                by_imaginary[b][c] += x * imaginary;
            }
        }
    }
    // A tile at the edge repeats its last block or channel, so all loads come before any store.
    constexpr floats signs{-1, 1, -1, 1, -1, 1, -1, 1};
#pragma GCC unroll 8
    for (int pair = 0; pair < tile_blocks * tile_channels; pair++) {
        const int b = pair / tile_channels, c = pair % tile_channels;
        const floats v = by_imaginary[b][c];
        by_real[b][c] += signs * floats{v[1], v[0], v[3], v[2], v[5], v[4], v[7], v[6]};
        if (!is_first)
            by_real[b][c] += loaded(at.out[b][c] + bin);
    }
#pragma GCC unroll 8
    for (int pair = 0; pair < tile_blocks * tile_channels; pair++) {
        const int b = pair / tile_channels, c = pair % tile_channels;
        const floats sum = by_real[b][c];
        std::memcpy(static_cast<void*>(at.out[b][c] + bin), &sum, sizeof sum);
    }
}

tile tile_at(const column_sums_job& job, int64_t first_block, int64_t first_channel, int64_t column)
{
    tile at{};
    for (int b = 0; b < tile_blocks; b++)
        for (int c = 0; c < tile_channels; c++) {
            const int64_t block = std::min(first_block + b, job.blocks - 1);
            const int64_t channel = std::min(first_channel + c, job.channels - 1);
            at.spectra[b] = job.spectra + (block * job.columns + column) * job.bins;
            at.response[c] = job.response + (channel * job.columns + column) * job.bins;
            at.out[b][c] = job.out + (block * job.channels + channel) * job.bins;
        }
    return at;
}

} // namespace

void run_cpu(const column_sums_job& job)
{
    // So many columns of a tile stay in the first-level cache.
    const int64_t at_once = std::max<int64_t>(8, 512 / job.bins);
    detail::vectorised([&] {
        in_pieces(job.columns, at_once, [&](int64_t column, int64_t columns) {
            for (int64_t channel = 0; channel < job.channels; channel += tile_channels)
                for (int64_t block = 0; block < job.blocks; block += tile_blocks) {
                    const tile at = tile_at(job, block, channel, column);
                    for (int64_t bin = 0; bin < job.bins; bin += bins_a_vector)
                        add_columns(at, bin, columns, job.bins, column == 0);
                }
        });
    });
}

} // namespace gr::gpudsp
