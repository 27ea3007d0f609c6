#pragma once

// The spectrometer's kernels. Each writes a row of partial sums for each piece of its frames.

#include "fft/array_rtc.h"
#include "fft/folded_fft_rtc.h"
#include "ops/measure/spectrometer_job.h"

namespace gr::gpudsp {

/// A frame's windowed samples, summed over its `Taps` rows.
template <class S, int Taps>
struct frame_input {
    using source = frame_source;
    const float* window;
    const S* in;
    int length;

    __device__ frame_input(const source& frames, int64_t frame, int length)
        : window(frames.window), in(reinterpret_cast<const S*>(frames.frame(frame))), length(length)
    {
    }
    __device__ __forceinline__ cf32 operator()(int index) const
    {
        cf32 sum = window[index] * unscaled(Taps == 1 ? streamed(in + index) : in[index]);
#pragma unroll 7
        for (int tap = 1; tap < Taps; tap++)
            sum =
                multiply_add(window[tap * length + index], unscaled(in[tap * length + index]), sum);
        return sum;
    }
    __device__ void prefetch_newest_row(int member, int team) const
    {
        prefetch(in + (Taps - 1) * length, length * int(sizeof(S)), member, team);
    }
};

/// The power in a thread's bins. Where registers are short, it lies after the tiles.
template <class Fft, bool Hold, bool InShared>
class power_totals {
public:
    __device__ __forceinline__ power_totals()
    {
        Fft::for_each_output([&](int slot, int /*bin*/) { (*this)[slot] = 0; });
    }
    __device__ __forceinline__ float& operator[](int slot)
    {
        if constexpr (InShared)
            return reinterpret_cast<float*>(
                shared_tiles() + Fft::transforms * Fft::tile)[slot * Fft::threads + threadIdx.x];
        else
            return d_totals[slot];
    }
    __device__ __forceinline__ void add(const Fft& fft)
    {
        Fft::for_each_output([&](int slot, int /*bin*/) {
            (*this)[slot] = sum_or_hold{Hold}((*this)[slot], power(fft.v[slot]));
        });
    }

private:
    float d_totals[InShared ? 1 : Fft::values];
};

/// A team takes a piece. If `Paired`, two real frames share each transform: the sum of their powers
/// is the part of its power that is even in frequency.
template <class Layout, class Input, bool Hold, bool InShared, bool Paired>
struct row_spectra {
    using job = spectra_job;
    using fft_type = block_fft<Layout>;
    static constexpr int length = fft_type::length, step = Paired ? 2 : 1;

    static __device__ __forceinline__ void run(const job& work)
    {
        const int64_t piece = int64_t(blockIdx.x) * fft_type::transforms + fft_type::number();
        const row_range range = piece < work.pieces ? work.cut.piece(piece) : row_range{0, 0};
        const int count = int(range.end - range.begin);
        const auto frame = [&](int index) {
            return Input(work.frames, range.begin + index, length);
        };
        power_totals<fft_type, Hold, InShared> totals;
        // Teams that share a barrier must all go round equally often.
        const int rounds = fft_type::transforms == 1 ? count : int(work.cut.piece_rows);
#pragma unroll 1
        for (int round = 0; round < rounds; round += step) {
            for (int next = round + step; next < round + 2 * step; next++)
                if (next < count)
                    frame(next).prefetch_newest_row(fft_type::member(), fft_type::team);
            fft_type fft;
            if (round < count)
                fft.load(frame(round));
            else
                fft.load([](int /*index*/) { return cf32{}; });
            if (Paired && round + 1 < count) {
                const Input second = frame(round + 1);
                fft.for_each_input([&](int slot, int index) { fft.v[slot].im = second(index).re; });
            }
            fft.transform(work.roots);
            totals.add(fft);
        }
        const fft_type tile;
        if constexpr (Paired) {
            tile.sync();
            tile.for_each_output([&](int slot, int bin) { tile.at(bin).re = totals[slot]; });
            tile.sync();
        }
        if (piece < work.pieces)
            tile.for_each_output([&](int slot, int bin) {
                const float own = totals[slot];
                work.partials[piece * length + bin] =
                    Paired ? 0.5f * own + 0.5f * tile.at(bin ? length - bin : 0).re : own;
            });
    }
};

/// The second of two passes.
template <class Layout, int Height, bool Hold, bool InShared>
struct across_spectra {
    using job = spectra_job;
    using fft_type = block_fft<Layout>;
    static constexpr int size = fft_type::length * Height;

    static __device__ __forceinline__ void run(const job& work)
    {
        const matrix_place<fft_type, Height> place; // its matrix is one of partial sums
        const row_range range = work.cut.piece(place.matrix);
        const cf32* in = work.matrices + range.begin * size;
        power_totals<fft_type, Hold, InShared> totals;
#pragma unroll 1
        for (int left = int(range.end - range.begin); left > 0; left--, in += size) {
            if (left > 1) // between them, the piece's teams prefetch all of its next frame
                prefetch(in + size + place.line * fft_type::length,
                         fft_type::length * int(sizeof(cf32)), fft_type::member(), fft_type::team);
            fft_type fft;
            fft.load([&](int index) {
                return in[place_in_strips<Height, strip_width(fft_type::length)>(place.line,
                                                                                 index)];
            });
            fft.transform(work.roots);
            totals.add(fft);
        }
        if (place.exists)
            fft_type::for_each_output([&](int slot, int index) {
                work.partials[place.matrix * size + index * Height + place.line] = totals[slot];
            });
    }
};

/// A filter bank whose frames lie a row apart. A thread block takes a piece.
template <class Folded, class S, int Taps, bool Hold>
struct folded_spectra {
    using job = spectra_job;
    static constexpr int length = Folded::length, threads = Folded::threads;
    static constexpr int bins = int(divide_up(length, threads));

    struct source {
        const frame_source& frames;
        int64_t first;

        __device__ const S* samples(int frame) const
        {
            return reinterpret_cast<const S*>(frames.frame(first + frame));
        }
        static __device__ int rotation(int /*frame*/) { return 0; }
        static __device__ cf32 value(S sample) { return unscaled(sample); }
    };

    template <class Use>
    static __device__ __forceinline__ void for_each_bin(const Use& use)
    {
        GPUDSP_UNROLL
        for (int i = 0; i < bins; i++)
            if (const int bin = int(threadIdx.x) + i * threads;
                (i + 1) * threads <= length || bin < length)
                use(i, bin);
    }

    static __device__ __forceinline__ void run(const job& work)
    {
        const row_range range = work.cut.piece(blockIdx.x);
        float totals[bins] = {};
#pragma unroll 1
        for (int64_t first = range.begin; first < range.end; first += Folded::frames) {
            const source frames{work.frames, first};
            const int count = minimum(int(range.end - first), Folded::frames);
            Folded::template transform<Taps>(frames, work.frames.window, 1, count, work.roots);
            for (int frame = 0; frame < count; frame++)
                for_each_bin([&](int i, int bin) {
                    totals[i] = sum_or_hold{Hold}(totals[i], power(Folded::at(frame, bin)));
                });
            __syncthreads();
        }
        for_each_bin(
            [&](int i, int bin) { work.partials[int64_t(blockIdx.x) * length + bin] = totals[i]; });
    }
};

} // namespace gr::gpudsp
