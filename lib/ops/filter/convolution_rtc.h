#pragma once

#include "core/warp_sum.h"
#include "fft/array_rtc.h"
#include "ops/filter/convolution_job.h"

namespace gr::gpudsp {

/// What one transform of `Length` filters: a complex block, or two real ones as its two parts.
/// With `ManyLanes`, neighbouring transforms take neighbouring lanes.
template <class S, int Length, bool ManyLanes = false>
struct convolved_blocks {
    using source = convolution_job<S>;
    static constexpr int count = is_complex<S> ? 1 : 2;

    struct block {
        const S* in;
        int lanes, lane;
        int present, kept; ///< of its inputs and outputs
        int64_t first_input, first_output;

        __device__ block(const source& work, int64_t transform, int part)
            : lanes(ManyLanes ? work.lanes : 1), lane(int(transform % lanes))
        {
            const int64_t index = (work.first_transform + transform / lanes) * count + part;
            const int outputs_in_block = work.hop / work.decimation;
            first_input = work.start + (index + 1) * work.hop - Length;
            first_output = index * outputs_in_block;
            kept = int(maximum<int64_t>(
                minimum<int64_t>(work.outputs - first_output, outputs_in_block), 0));
            present = kept ? int(minimum<int64_t>(work.items - first_input, Length)) : 0;
            in = work.in.from(first_input * lanes) + lane;
        }
        __device__ S operator[](int index) const
        {
            return index < present ? in[index * lanes] : S{};
        }
        template <class Maps>
        __device__ __forceinline__ S mapped(const unmapped_input& from, int index) const
        {
            using stored = typename Maps::template input<S>;
            const stored* samples =
                static_cast<const stored*>(from.samples) + first_input * lanes + lane;
            const S value =
                Maps::apply(from.maps.maps, index < present ? samples[index * lanes] : stored{});
            return index < present ? value : S{};
        }
        __device__ int64_t place_of(int output) const
        {
            return (first_output + output) * lanes + lane;
        }
    };

    const source& work;
    block own, partner;

    __device__ convolved_blocks(const source& work, int64_t transform)
        : work(work), own(work, transform, 0), partner(work, transform, 1)
    {
    }

    __device__ __forceinline__ cf32 operator()(int index) const
    {
        if constexpr (is_complex<S>)
            return own[index];
        else
            return {own[index], partner[index]};
    }

    template <class Maps>
    __device__ __forceinline__ cf32 mapped(int index) const
    {
        if constexpr (is_complex<S>)
            return own.template mapped<Maps>(work.unmapped, index);
        else
            return {own.template mapped<Maps>(work.unmapped, index),
                    partner.template mapped<Maps>(work.unmapped, index)};
    }

    __device__ void prefetch_samples(int member, int team) const
    {
        prefetch(own.in, own.present * int(sizeof(S)), member, team);
        if constexpr (count > 1)
            prefetch(partner.in, partner.present * int(sizeof(S)), member, team);
    }

    /// `output` is below own.kept.
    template <class Maps, bool MayTurn>
    __device__ __forceinline__ void store(int output, cf32 conjugated) const
    {
        if constexpr (is_complex<S>) {
            const int64_t index = own.first_output + output;
            cf32 value = conjugate(conjugated);
            if (MayTurn && (work.phase || work.step))
                value = value * phasor(half_turns_of(work.phase + uint64_t(index) * work.step));
            Maps::store(work.maps.maps, work.out, own.place_of(output), value);
        } else {
            Maps::store(work.maps.maps, work.out, own.place_of(output), conjugated.re);
            if (output < partner.kept)
                Maps::store(work.maps.maps, work.out, partner.place_of(output), -conjugated.im);
        }
    }
};

/// Adds the energy of a transform's inputs, times `scale`, to `total`. A transform with none, such
/// as one beyond the call's end, does not touch it.
template <class Layout>
__device__ __forceinline__ void add_input_energy(const block_fft<Layout>& fft, float* total,
                                                 float scale = 1)
{
    float energy = 0;
    fft.for_each_input([&](int slot, int /*index*/) {
        energy = fmaf(fft.v[slot].re, fft.v[slot].re, fmaf(fft.v[slot].im, fft.v[slot].im, energy));
    });
    constexpr bool has_whole_warps = !Layout::plan().columns && Layout::plan().team % warp == 0;
    if constexpr (has_whole_warps)
        energy = warp_sum(energy);
    if (energy != 0 && (!has_whole_warps || threadIdx.x % warp == 0))
        atomicAdd(total, scale * energy);
}

/// One pass. Outputs that are decimated or turned are `Gathered` from the tile, so that no thread
/// works on one that is dropped.
template <class Layout, class S, bool Gathered, class Maps, class InputMaps = known_maps<>,
          bool Demodulates = false>
struct convolve {
    using job = convolution_job<S>;
    using fft_type = block_fft<Layout>;
    static constexpr int length = fft_type::length;
    using blocks_type = convolved_blocks<S, length, Layout::plan().columns>;
    static constexpr bool maps_inputs = !is_same_type<InputMaps, known_maps<>>;

    static __device__ __forceinline__ void run(const job& work)
    {
        const int64_t transform = int64_t(blockIdx.x) * fft_type::transforms + fft_type::number();
        // So few long transforms run at once that memory would stand idle while they compute.
        if constexpr (length > 4096 && !Layout::plan().columns && !maps_inputs)
            blocks_type(work, transform + work.resident_transforms / prefetch_share)
                .prefetch_samples(fft_type::member(), fft_type::team);
        fft_type fft;
        const blocks_type blocks(work, transform);
        if (work.finds_response)
            fft.load([&](int index) { return work.response[index]; });
        else if (maps_inputs && blocks.own.first_input >= 0)
            fft.load([&](int index) { return blocks.template mapped<InputMaps>(index); });
        else
            fft.load(blocks);
        if (work.energies)
            add_input_energy(fft, work.energies + transform);
        fft.transform(work.roots);
        if (work.finds_response) {
            if (transform == 0)
                fft.for_each_output([&](int slot, int bin) { work.response[bin] = fft.v[slot]; });
            return;
        }
        fft.for_each_output(
            [&](int slot, int bin) { fft.v[slot] = conjugate(fft.v[slot] * work.response[bin]); });
        fft.transform(work.roots);

        const int overlap = length - work.hop;
        if constexpr (Demodulates) {
            fft.store_in_tile();
            fft.sync();
            demodulate(work, blocks.own, [&](int output) {
                return conjugate(fft.at(overlap + output * work.decimation));
            });
        } else if constexpr (Gathered) {
            fft.store_in_tile();
            fft.sync();
            for (int output = fft.member(); output < blocks.own.kept; output += fft_type::team)
                blocks.template store<Maps, true>(output,
                                                  fft.at(overlap + output * work.decimation));
        } else {
            fft.for_each_output([&](int slot, int index) {
                if (unsigned(index - overlap) < unsigned(blocks.own.kept))
                    blocks.template store<Maps, false>(index - overlap, fft.v[slot]);
            });
        }
    }

    /// Of one lane. Turning the outputs adds the same step to each difference of phase.
    template <class Block, class Output>
    static __device__ __forceinline__ void demodulate(const job& work, const Block& own,
                                                      const Output& unturned)
    {
        const cf32 step = phasor(half_turns_of(work.step));
        for (int output = 1 + fft_type::member(); output < own.kept; output += fft_type::team)
            Maps::store(work.maps.maps, work.out, own.first_output + output,
                        work.demodulated(unturned(output) * step, unturned(output - 1)));
        if (const int edge = fft_type::member(); edge < minimum(own.kept, 2)) {
            const int64_t output = own.first_output + edge * (own.kept - 1);
            work.demodulated.samples[output] =
                unturned(edge * (own.kept - 1)) *
                phasor(half_turns_of(work.phase + uint64_t(output) * work.step));
        }
    }
};

// A longer block is a matrix, and takes three passes: down its columns, along its rows and back,
// and up its columns. Its spectrum stays transposed, as the response is.

template <class S, int Size>
struct long_block_input : convolved_blocks<S, Size> {
    __device__ long_block_input(const convolution_job<S>& work, int64_t transform, int /*size*/)
        : convolved_blocks<S, Size>(work, transform)
    {
    }
};

template <class Layout, int Height>
struct convolve_rows {
    using job = row_convolution_job;
    using fft_type = block_fft<Layout>;
    static constexpr int width = fft_type::length;
    static_assert(fft_type::transforms == 1);

    static __device__ __forceinline__ void run(const job& work)
    {
        const int row = int(blockIdx.x % Height);
        cf32* const samples = work.matrices + int64_t(blockIdx.x) * width;
        cf32* const response = work.response + row * width;
        fft_type fft;
        fft.load([&](int column) { return streamed(samples + fft.widened(column)); });
        if (work.energies) // the pass down the columns has multiplied it by their height
            add_input_energy(fft, work.energies + blockIdx.x / Height, 1.f / Height);
        fft.transform(work.roots);
        if (work.finds_response)
            return fft.for_each_output([&](int slot, int bin) { response[bin] = fft.v[slot]; });
        fft.for_each_output([&](int slot, int bin) {
            fft.v[slot] = conjugate(fft.v[slot] * response[fft.widened(bin)]);
        });
        fft.transform(work.roots);
        fft.twiddle_outputs([&](int column) { return forward_root<Height * width>(row * column); });
        fft.for_each_output(
            [&](int slot, int column) { samples[fft.widened(column)] = fft.v[slot]; });
    }
};

template <class Layout, int Width, class S, bool Decimates, class Maps>
struct up_pass {
    using job = down_pass_job<convolution_job<S>>;
    using fft_type = block_fft<Layout>;
    static constexpr int size = fft_type::length * Width;

    static __device__ __forceinline__ void run(const job& work)
    {
        const matrix_place<fft_type, Width> place;
        const cf32* const in = work.out + place.matrix * size + place.line;
        fft_type fft;
        fft.load([&](int row) { return in[row * Width]; });
        fft.transform(work.roots);
        const convolved_blocks<S, size> blocks(work.source, place.matrix);
        const int overlap = size - work.source.hop, step = Decimates ? work.source.decimation : 1;
        fft.for_each_output([&](int slot, int row) {
            const int fresh = row * Width + place.line - overlap, output = fresh / step;
            if (fresh >= 0 && output * step == fresh && output < blocks.own.kept)
                blocks.template store<Maps, Decimates>(output, fft.v[slot]);
        });
    }
};

} // namespace gr::gpudsp
