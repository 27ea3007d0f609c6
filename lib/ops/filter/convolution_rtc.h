#pragma once

#include "fft/block_fft_rtc.h"
#include "ops/filter/convolution_job.h"

namespace gr::gpudsp {

/// Two real blocks share a transform, as its two parts. Outputs that are decimated or turned are
/// `Gathered` from the tile, so that no thread works on one that is dropped.
template <class Layout, class S, bool Gathered, class Maps>
struct convolve {
    using job = convolution_job<S>;
    using fft_type = block_fft<Layout>;
    static constexpr int length = fft_type::length, blocks_in_transform = is_complex<S> ? 1 : 2;

    struct block {
        const S* in;
        int present, kept; ///< of its inputs and outputs
        int64_t first_output;

        __device__ block(const job& work, int64_t index)
        {
            const int outputs_in_block = work.hop / work.decimation;
            const int64_t first = work.start + (index + 1) * work.hop - length;
            first_output = index * outputs_in_block;
            kept = int(maximum<int64_t>(
                minimum<int64_t>(work.outputs - first_output, outputs_in_block), 0));
            present = kept ? int(minimum<int64_t>(work.items - first, length)) : 0;
            in = work.in.from(first);
        }
        __device__ S operator[](int index) const { return index < present ? in[index] : S{}; }
    };

    static __device__ __forceinline__ void run(const job& work)
    {
        const int64_t first =
            (int64_t(blockIdx.x) * fft_type::transforms + fft_type::number()) * blocks_in_transform;
        // So few long transforms run at once that memory would stand idle while they compute.
        for (int part = 0; length > 4096 && part < blocks_in_transform; part++) {
            const block later(
                work, first + int64_t(work.resident_transforms) * blocks_in_transform + part);
            prefetch(later.in, later.present * int(sizeof(S)), fft_type::member(), fft_type::team);
        }
        fft_type fft;
        const block own(work, first), partner(work, first + 1);
        if (work.finds_response)
            fft.load([&](int index) { return work.response[index]; });
        else if constexpr (is_complex<S>)
            fft.load([&](int index) { return own[index]; });
        else
            fft.load([&](int index) { return cf32{own[index], partner[index]}; });
        fft.transform(work.roots);
        if (work.finds_response) {
            if (first == 0)
                fft.for_each_output([&](int slot, int bin) { work.response[bin] = fft.v[slot]; });
            return;
        }
        fft.for_each_output(
            [&](int slot, int bin) { fft.v[slot] = conjugate(fft.v[slot] * work.response[bin]); });
        fft.transform(work.roots);

        const int overlap = length - work.hop;
        if constexpr (Gathered) {
            fft.store_in_tile();
            fft.sync();
            for (int output = fft.member(); output < own.kept; output += fft_type::team)
                store(work, own, partner, output, fft.at(overlap + output * work.decimation));
        } else {
            fft.for_each_output([&](int slot, int index) {
                if (unsigned(index - overlap) < unsigned(own.kept))
                    store(work, own, partner, index - overlap, fft.v[slot]);
            });
        }
    }

    static __device__ __forceinline__ void store(const job& work, const block& own,
                                                 const block& partner, int output, cf32 conjugated)
    {
        const int64_t index = own.first_output + output;
        if constexpr (is_complex<S>) {
            cf32 value = conjugate(conjugated);
            if (Gathered && (work.phase || work.step))
                value = value * phasor(half_turns_of(work.phase + uint64_t(index) * work.step));
            Maps::store(work.maps.maps, work.out, index, value);
        } else {
            Maps::store(work.maps.maps, work.out, index, conjugated.re);
            if (output < partner.kept)
                Maps::store(work.maps.maps, work.out, partner.first_output + output,
                            -conjugated.im);
        }
    }
};

} // namespace gr::gpudsp
