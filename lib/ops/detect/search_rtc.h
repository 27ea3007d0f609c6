#pragma once

// The template search's kernel, whose maps never leave the thread blocks.

#include "ops/detect/search_job.h"
#include "ops/measure/spectra_rtc.h"

namespace gr::gpudsp {

/// Stops the compiler from keeping twiddles across a loop, in registers that it would then spill.
__device__ __forceinline__ int unknown_zero()
{
    int zero = 0;
    asm volatile("" : "+r"(zero));
    return zero;
}

template <class Layout, bool InShared>
struct best_correlations {
    using job = correlation_job;
    using fft_type = block_fft<Layout>;
    static constexpr int length = fft_type::length;

    static __device__ __forceinline__ void run(const job& work)
    {
        // Neighbouring teams read the same spectra, which then stay in the cache.
        const int wanted = int(blockIdx.x) * fft_type::transforms + fft_type::number();
        const int task = minimum(wanted, work.tasks() - 1);
        const int pattern = task % work.template_count, rest = task / work.template_count;
        const int first = rest % work.groups() * work.group, frame = rest / work.groups();
        const cf32* const weights = work.templates + int64_t(pattern) * length;
        const int count = minimum(work.group, work.dopplers - first);

        power_totals<fft_type, true, InShared> best;
        // Teams that share a barrier must all go round equally often.
        const int rounds = fft_type::transforms == 1 ? count : work.group;
#pragma unroll 1
        for (int round = 0; round < rounds; round++) {
            const int place = minimum(round, count - 1);
            const cf32* const spectrum =
                work.spectra + (int64_t(frame) * work.dopplers + first + place) * length;
            fft_type fft;
            fft.load([&](int bin) { return conjugate(streamed(spectrum + bin)) * weights[bin]; });
            fft.transform(work.roots + unknown_zero());
            fft_type::for_each_output([&](int slot, int /*delay*/) {
                const uint32_t bits = map_point::bits_of(power(fft.v[slot]));
                best[slot] = fmaxf(best[slot], map_point::power_of((bits & ~map_point::place_mask) |
                                                                   uint32_t(place)));
            });
        }
        if (wanted != task)
            return;
        auto* const row = reinterpret_cast<unsigned long long*>(work.best) +
                          (int64_t(frame) * work.template_count + pattern) * length;
        fft_type::for_each_output([&](int slot, int delay) {
            const uint32_t bits = map_point::bits_of(best[slot]);
            const int doppler = work.first_doppler + first + int(bits & map_point::place_mask);
            const uint64_t key = map_point::of(bits, doppler, delay).key;
            if (work.is_only_group)
                row[delay] = key;
            else
                atomicMax(row + delay, static_cast<unsigned long long>(key));
        });
    }
};

} // namespace gr::gpudsp
