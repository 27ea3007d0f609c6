#pragma once

#include "core/warp_sum.h"
#include "fft/block_fft_rtc.h"
#include "ops/filter_bank/column_spectra_job.h"

namespace gr::gpudsp {

/// Transforms the columns of each block. A thread block's threads are whole warps.
template <class Layout>
struct column_spectra {
    using job = column_spectra_job;
    using fft_type = block_fft<Layout>;

    static __device__ __forceinline__ void run(const job& work)
    {
        const int64_t columns = work.samples.columns;
        const auto groups = unsigned(divide_up(columns, fft_type::transforms));
        const int64_t block = blockIdx.x / groups;
        const int64_t column =
            int64_t(blockIdx.x % groups) * fft_type::transforms + fft_type::number();
        fft_type fft;
        fft.load(
            [&](int place) { return work.samples.at(block, minimum(column, columns - 1), place); });
        float energy = 0;
        fft.for_each_input([&](int slot, int /*place*/) { energy += power(fft.v[slot]); });
        energy = warp_sum(column < columns ? energy : 0);
        if (threadIdx.x % warp == 0)
            atomicAdd(work.energies + block, energy);
        fft.transform(work.roots);
        cf32* const spectrum = work.spectra + (block * columns + column) * fft_type::length;
        if (column < columns)
            fft.for_each_output([&](int slot, int bin) { spectrum[bin] = fft.v[slot]; });
    }
};

} // namespace gr::gpudsp
