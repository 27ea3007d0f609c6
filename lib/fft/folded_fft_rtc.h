#pragma once

// A polyphase filter bank's frames: weighted, summed by column, and transformed.

#include "core/sliding_sums.h"
#include "fft/block_fft_rtc.h"

namespace gr::gpudsp {

/// A thread block takes `Frames` at once. Those that lie `Spacing` apart differ by one row, so a
/// thread folds a column of `Run` of them from the same loads.
template <class Layout, int Frames, int Run, int Spacing>
struct folded_fft {
    using fft_type = block_fft<Layout>;
    static constexpr int length = fft_type::length, threads = fft_type::threads, frames = Frames;

    static __device__ __forceinline__ cf32& at(int frame, int index)
    {
        return shared_tiles()[frame * fft_type::tile + index];
    }

    /// Leaves the first `count` frames' spectra in the tiles, and the block synchronised. A frame
    /// has `groups` times `Rows` rows; `source` gives its samples and the place of its first
    /// column.
    template <int Rows, class Source>
    static __device__ __forceinline__ void transform(const Source& source, const float* weights,
                                                     int groups, int count, const cf32* roots)
    {
#pragma unroll 1
        for (unsigned task = threadIdx.x; task < length * Frames / Run; task += threads) {
            const int column = int(task % length), stretch = int(task / length / Spacing);
            const int frame = stretch * Spacing * Run + int(task / length % Spacing);
            if (frame + (Run - 1) * Spacing < count)
                fold<Rows, Run>(source, weights, groups, frame, column);
            else if (Run > 1)
#pragma unroll 1
                for (int single = frame; single < count; single += Spacing)
                    fold<1, 1>(source, weights, groups * Rows, single, column);
        }
        __syncthreads();
#pragma unroll 1
        for (int first = 0; first < Frames; first += fft_type::transforms) {
            fft_type fft(first);
            fft.load_from_tile();
            fft.transform(roots);
            fft.store_in_tile();
        }
        __syncthreads();
    }

private:
    template <int Rows, int Count, class Source>
    static __device__ __forceinline__ void fold(const Source& source, const float* weights,
                                                int groups, int frame, int column)
    {
        const auto* in = source.samples(frame) + column;
        weights += column;
        cf32 sums[Count] = {};
#pragma unroll 1
        for (int group = 0; group < groups; group++, in += Rows * length, weights += Rows * length)
            add_sliding_sums<Rows>(
                sums, [&](int row) { return weights[row * length]; },
                [&](int row) { return source.value(in[row * length]); });
        const int place = int(unsigned(column + source.rotation(frame)) % length);
        GPUDSP_UNROLL
        for (int i = 0; i < Count; i++)
            at(frame + i * Spacing, place) = sums[i];
    }
};

} // namespace gr::gpudsp
