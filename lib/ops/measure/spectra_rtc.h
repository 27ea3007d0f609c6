#pragma once

// The spectrometer's kernels. Each writes a row of partial sums for each piece of its frames.

#include "fft/array_rtc.h"
#include "fft/folded_fft_rtc.h"
#include "ops/measure/spectrometer_job.h"

namespace gr::gpudsp {

/// A frame's windowed samples, summed over its `Taps` rows; with 0, a frame that has been folded.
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
    __device__ __forceinline__ cf32 operator()(int64_t index) const
    {
        if constexpr (Taps == 0)
            return unscaled(streamed(in + index));
        cf32 sum = window[index] * unscaled(Taps == 1 ? streamed(in + index) : in[index]);
#pragma unroll 7
        for (int tap = 1; tap < Taps; tap++)
            sum =
                multiply_add(window[tap * length + index], unscaled(in[tap * length + index]), sum);
        return sum;
    }
    __device__ void prefetch_newest_row(int member, int team) const
    {
        prefetch(in + maximum(Taps - 1, 0) * length, length * int(sizeof(S)), member, team);
    }
};

/// Two real frames, as the parts of a complex one.
template <class Input>
struct paired_input {
    using source = frame_pairs;
    row_range own;
    Input first, last;

    __device__ paired_input(const source& pairs, int64_t pair, int length)
        : own(pairs.frames_of(pair)), first(pairs.frames, own.begin, length),
          last(pairs.frames, own.end - 1, length)
    {
    }
    __device__ __forceinline__ cf32 operator()(int64_t index) const
    {
        const float second = last(index).re;
        return {first(index).re, own.end - own.begin > 1 ? second : 0};
    }
};

/// For frames too long for a thread block to fold several at once.
template <class S, int Taps, int Length>
struct fold_rows {
    using job = row_folding_job;
    static constexpr int blocks_in_row = int(divide_up(Length, job::threads));

    static __device__ __forceinline__ void run(const job& work)
    {
        const int column = int(blockIdx.x % blocks_in_row * job::threads + threadIdx.x);
        const int64_t first = int64_t(blockIdx.x / blocks_in_row) * job::run;
        if (column >= Length)
            return;
        const int live = int(minimum<int64_t>(work.count - first, job::run));
        const S* in = reinterpret_cast<const S*>(work.frames.frame(first)) + column;
        cf32 sums[job::run] = {};
        add_sliding_sums<Taps>(
            sums, [&](int row) { return work.frames.window[row * Length + column]; },
            [&](int row) { return unscaled(in[minimum(row, live + Taps - 2) * Length]); });
        GPUDSP_UNROLL
        for (int i = 0; i < job::run; i++)
            if (const int64_t at = (first + i) * Length + column; i < live) {
                if constexpr (is_same_type<S, float>)
                    static_cast<float*>(work.out)[at] = sums[i].re;
                else
                    static_cast<cf32*>(work.out)[at] = sums[i];
            }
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

/// Without an average. A team takes a frame, and writes its spectrum.
template <class Layout, class Input>
struct single_spectra {
    using job = spectra_job;
    using fft_type = block_fft<Layout>;

    static __device__ __forceinline__ void run(const job& work)
    {
        const int64_t frame = int64_t(blockIdx.x) * fft_type::transforms + fft_type::number();
        fft_type fft;
        const Input input(work.frames, minimum(frame, work.pieces - 1), fft_type::length);
        fft.load([&](int index) { return input(fft.widened(index)); });
        fft.transform(work.roots);
        emit_spectrum emit = work.emit;
        emit.size = fft_type::length; // as a constant
        if (frame < work.pieces)
            fft.for_each_output(
                [&](int slot, int bin) { emit.store(frame, bin, power(fft.v[slot])); });
    }
};

/// A team takes a piece. If `Paired`, two real frames share each transform.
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
        if (piece < work.pieces)
            fft_type::for_each_output(
                [&](int slot, int bin) { work.partials[piece * length + bin] = totals[slot]; });
    }
};

/// The second of two passes.
template <class Layout, int Height, bool Hold, bool InShared, bool Paired>
struct across_spectra {
    using job = spectra_job;
    using fft_type = block_fft<Layout>;
    static constexpr int size = fft_type::length * Height;

    static __device__ __forceinline__ void run(const job& work)
    {
        const matrix_place<fft_type, Height> place; // its matrix is one of partial sums
        const row_range range = work.cut.piece(place.matrix);
        const frame_pairs pairs{work.frames, work.cut};
        const cf32* in = work.matrices + (Paired ? pairs.pair_of(range.begin) : range.begin) * size;
        const int64_t frames = range.end - range.begin;
        power_totals<fft_type, Hold, InShared> totals;
#pragma unroll 1
        for (int left = int(Paired ? pairs.pairs_in(frames) : frames); left > 0;
             left--, in += size) {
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
