#pragma once

// FFTs of whole arrays, in one pass over memory or in two.

#include "fft/array_job.h"
#include "fft/block_fft_rtc.h"

namespace gr::gpudsp {

/// An array's weighted samples, conjugated for an inverse. `Weight` is float, cf32 or void.
template <class S, class Weight, class Maps = known_maps<>>
struct array_input {
    using source = fft_job<float>;
    using stored = typename Maps::template input<S>;
    const source& arrays;
    const stored* in;

    __device__ array_input(const source& arrays, int64_t array, int length)
        : arrays(arrays),
          in(static_cast<const stored*>(
                 is_same_type<Maps, known_maps<>> ? arrays.in : arrays.unmapped.samples) +
             array * length)
    {
    }
    __device__ __forceinline__ cf32 operator()(int64_t index) const
    {
        return weighted(sample(index), index);
    }
    __device__ __forceinline__ cf32 sample(int64_t index) const
    {
        return mapped(streamed(in + index));
    }
    __device__ __forceinline__ cf32 mapped(stored value) const
    {
        return as_complex(Maps::apply(arrays.unmapped.maps.maps, value));
    }
    __device__ __forceinline__ cf32 weighted(cf32 x, int64_t index) const
    {
        if constexpr (is_same_type<Weight, float>)
            x = arrays.real_before[index] * x;
        else if constexpr (is_same_type<Weight, cf32>)
            x = arrays.before[index] * x;
        return {x.re, arrays.forward ? x.im : -x.im};
    }
};

template <bool Weighted, class Maps>
struct array_output {
    static __device__ __forceinline__ void store(const fft_job<float>& arrays,
                                                 const map_chain& maps, int64_t first,
                                                 int64_t index, cf32 bin)
    {
        bin = {arrays.scale * bin.re, (arrays.forward ? arrays.scale : -arrays.scale) * bin.im};
        if constexpr (Weighted)
            bin = arrays.after[index] * bin;
        Maps::store(maps.maps, arrays.out, first + index, bin);
    }
};

template <class Layout, class Input, class Output>
struct row_fft {
    using job = row_fft_job;
    using fft_type = block_fft<Layout>;
    static constexpr int length = fft_type::length, rows = fft_type::transforms;

    static __device__ __forceinline__ void run(const job& work)
    {
        constexpr int fewest_to_coalesce = 8;
        if constexpr (fft_type::team < fewest_to_coalesce)
            through_tiles(work, int64_t(blockIdx.x) * rows);
        else
            directly(work, int64_t(blockIdx.x) * rows + fft_type::number());
    }

    static __device__ __forceinline__ void directly(const job& work, int64_t row)
    {
        const int64_t count = work.arrays.count;
        const Input input(work.arrays, minimum(row, count - 1), length);
        // So few long transforms run at once that memory would stand idle while they compute.
        const int64_t ahead = work.resident_rows / prefetch_share;
        if (length > 4096 && row + ahead < count)
            prefetch(input.in + ahead * length, length * int(sizeof *input.in), fft_type::member(),
                     fft_type::team);
        fft_type fft;
        fft.load([&](int index) { return input.sample(fft.widened(index)); });
        __syncwarp(); // or the compiler may put off some loads until the first have arrived
        fft.for_each_input([&](int slot, int index) {
            fft.v[slot] = input.weighted(fft.v[slot], fft.widened(index));
        });
        fft.transform(work.roots);
        if (row < count)
            fft.for_each_output([&](int slot, int index) {
                Output::store(work.arrays, work.maps, row * length, fft.widened(index),
                              fft.v[slot]);
            });
    }

    /// Calls use(row, index, its place in the tiles), in the order of memory.
    template <class Use>
    static __device__ __forceinline__ void for_each_sample(int present_rows, const Use& use)
    {
#pragma unroll 8
        for (unsigned at = threadIdx.x; at < present_rows * length; at += fft_type::threads)
            use(int(at / length), int(at % length),
                shared_tiles()[at / length * fft_type::tile + at % length]);
    }

    static __device__ __forceinline__ void through_tiles(const job& work, int64_t first_row)
    {
        const int present = int(minimum<int64_t>(work.arrays.count - first_row, rows));
        const Input input(work.arrays, first_row, length);
        for_each_sample(present, [&](int row, int index, cf32& place) {
            place = input.weighted(input.mapped(input.in[row * length + index]), index);
        });
        __syncthreads();
        fft_type fft;
        fft.load_from_tile();
        fft.transform(work.roots);
        fft.store_in_tile();
        __syncthreads();
        for_each_sample(present, [&](int row, int index, const cf32& place) {
            Output::store(work.arrays, work.maps, (first_row + row) * length, index, place);
        });
    }
};

/// Transforms the rows of matrices, and writes them as columns.
template <class Layout, class Input, class Output>
struct transposing_fft {
    using job = transposing_fft_job;
    using fft_type = block_fft<Layout>;
    static constexpr int length = fft_type::length, rows = fft_type::transforms;

    static __device__ __forceinline__ void run(const job& work)
    {
        const int64_t first_row = int64_t(blockIdx.x) * rows;
        const Input input(work.arrays,
                          minimum(first_row + fft_type::number(), work.arrays.count - 1), length);
        fft_type fft;
        fft.load([&](int index) { return input(fft.widened(index)); });
        fft.transform(work.roots);
        fft.store_in_tile();
        __syncthreads();
        const int own = int(threadIdx.x % rows);
        const int64_t row = first_row + own, line = row % work.height;
        if (row >= work.arrays.count)
            return;
#pragma unroll 8
        for (int bin = int(threadIdx.x / rows); bin < length; bin += fft_type::team)
            Output::store(work.arrays, work.maps, (row - line) * length + line,
                          int64_t(bin) * work.height, shared_tiles()[own * fft_type::tile + bin]);
    }
};

/// Bluestein's form. The layout's length is a power of two, and at least twice the job's.
template <class Layout, class Input, class Output>
struct chirp_convolution {
    using job = chirp_fft_job;
    using fft_type = block_fft<Layout>;

    static __device__ __forceinline__ void run(const job& work)
    {
        const int64_t row = int64_t(blockIdx.x) * fft_type::transforms + fft_type::number();
        const Input input(work.arrays, minimum(row, work.arrays.count - 1), work.length);
        // By the slot, the compiler knows that half of the values are zeros, or not wanted.
        constexpr int half = fft_type::values / 2;
        fft_type fft;
        fft.for_each_input([&](int slot, int index) {
            const int nearest =
                minimum(index, work.length - 1); // so that no load waits on a branch
            const cf32 value = slot < half ? input(nearest) * work.chirp[nearest] : cf32{};
            fft.v[slot] = index < work.length ? value : cf32{};
        });
        fft.transform(work.roots);
        fft.for_each_output(
            [&](int slot, int bin) { fft.v[slot] = conjugate(fft.v[slot] * work.response[bin]); });
        fft.transform(work.roots);
        fft.for_each_output([&](int slot, int index) {
            if (slot < half && index < work.length && row < work.arrays.count)
                Output::store(work.arrays, work.maps, row * work.length, index,
                              conjugate(fft.v[slot]) * work.chirp[index]);
        });
    }
};

/// Where a thread stands among the `Lines` columns or rows of each matrix.
template <class Fft, int Lines>
struct matrix_place {
    static constexpr int blocks = int(divide_up(Lines, Fft::transforms));
    int64_t matrix = blockIdx.x / blocks;
    int wanted = int(blockIdx.x % blocks) * Fft::transforms + Fft::number();
    bool exists = Lines % Fft::transforms == 0 || wanted < Lines;
    int line = exists ? wanted : Lines - 1;
};

/// A value's place in a matrix that is stored as upright strips, each `Strip` columns wide.
template <int Height, unsigned Strip>
__device__ __forceinline__ int place_in_strips(int row, int column)
{
    return int(column / Strip * (Height * Strip) + row * Strip + column % Strip);
}

/// `power` is below `Size`.
template <int Size>
__device__ __forceinline__ cf32 forward_root(int power)
{
    return phasor(float(2 * power > Size ? power - Size : power) * (-2.f / Size));
}

/// Transforms the columns of matrices that are `Width` wide, and twiddles them for the next pass.
template <class Layout, int Width, int Strip, class Input>
struct down_pass {
    using job = down_pass_job<typename Input::source>;
    using fft_type = block_fft<Layout>;
    static constexpr int size = fft_type::length * Width;

    static __device__ __forceinline__ void run(const job& work)
    {
        const matrix_place<fft_type, Width> place;
        const Input input(work.source, place.matrix, size);
        fft_type fft;
        fft.load([&](int row) { return input(int64_t(row) * Width + place.line); });
        fft.transform(work.roots);
        cf32* const out = work.out + place.matrix * size +
                          place_in_strips<fft_type::length, Strip>(0, place.line);
        fft.twiddle_outputs([&](int row) { return forward_root<size>(row * place.line); });
        if (place.exists)
            fft.for_each_output(
                [&](int slot, int row) { out[int64_t(row) * Strip] = fft.v[slot]; });
    }
};

/// Transforms the rows of matrices that are `Height` high, and writes them as columns.
template <class Layout, int Height, class Output>
struct across_pass {
    using job = across_pass_job;
    using fft_type = block_fft<Layout>;
    static constexpr int size = fft_type::length * Height;

    static __device__ __forceinline__ void run(const job& work)
    {
        matrix_place<fft_type, Height> place;
        place.matrix = work.arrays.count - 1 - place.matrix; // the newest are still in the cache
        const cf32* const in = work.in + place.matrix * size;
        fft_type fft;
        fft.load([&](int index) {
            return in[place_in_strips<Height, strip_width(fft_type::length)>(place.line, index)];
        });
        fft.transform(work.roots);
        if (place.exists)
            fft.for_each_output([&](int slot, int index) {
                Output::store(work.arrays, work.maps, place.matrix * size,
                              int64_t(index) * Height + place.line, fft.v[slot]);
            });
    }
};

} // namespace gr::gpudsp
