#pragma once

// An FFT spreads its rounding errors, and any NaN, over its whole block. Where a part of the block
// is far quieter than the rest, the direct form would not, so such a block is computed again.

#include "fusion/fusion.h"
#include "ops/filter/filter_job.h"

#include <gnuradio/gpudsp/generate.h>
#ifdef __CUDACC__
#include "core/warp_sum.h"
#endif

namespace gr::gpudsp {

/// A stretch is quiet below this part of its block's mean power. An FFT's errors are about 2e-7 of
/// the block's amplitude, and so stay under 1e-5 of any stretch that is not quiet.
constexpr float quiet_power = 1e-3f;
/// Likewise for an FFT in double precision, whose errors are about 4e-16.
constexpr float quiet_power_in_double = 1e-20f;

/// A call's filtering by overlap-save. Each lane of each block is a transform of its own.
template <class S, class Tap>
struct filtered_blocks {
    stream_view<S> in;
    int64_t items, outputs, lanes = 1, decimation;
    int64_t start;  ///< the newest input of the first output
    int64_t oldest; ///< input of the first block
    int64_t inputs_in_block, outputs_in_block;
    const Tap* taps; ///< oldest sample first
    int64_t length, channels = 1, channel_stride = 0;
    float quiet = quiet_power; ///< with 0, only a block that is not finite is uneven
    /// Every stream begins with zeros, which a very long filter cannot afford to do again.
    bool is_silence_quiet = true;
    /// If it has samples, then beyond its first few `in` is only room for those of uneven blocks.
    unmapped_input unmapped = {};

    GPUDSP_HD int64_t blocks() const { return divide_up(outputs, outputs_in_block); }
    GPUDSP_HD int64_t first_input(int64_t block) const
    {
        return oldest + block * outputs_in_block * decimation;
    }
    GPUDSP_HD int64_t inputs_of(int64_t block) const
    {
        return minimum(inputs_in_block, items - first_input(block));
    }

    // A probe is a few samples, spread over a quarter of the filter's length. The probes find any
    // quiet stretch of half that length, or of 7/8 in a short filter, where more would cost time.
    static constexpr int samples_in_probe = 8;
    GPUDSP_HD int64_t probe_stride() const
    {
        return maximum(divide_up(length, 4), minimum<int64_t>(5 * length / 8, 96));
    }
    GPUDSP_HD int64_t probes() const { return divide_up(inputs_in_block, probe_stride()); }

    /// `energy` is that of the block's inputs in this lane.
    GPUDSP_HD bool is_uneven_at(int64_t block, int64_t lane, int64_t probe, float energy) const
    {
        if (!(energy <= FLT_MAX))
            return true;
        const int64_t count = inputs_of(block), spacing = maximum<int64_t>(length / 32, 1);
        const int64_t first = probe * probe_stride();
        if (first + (samples_in_probe - 1) * spacing >= count)
            return false;
        const float floor = quiet * energy / float(count);
        bool is_silent = true;
#pragma unroll 1
        for (int i = 0; i < samples_in_probe; i++) {
            const int64_t at = (first_input(block) + first + i * spacing) * lanes + lane;
            const float level =
                power(unmapped.samples && at >= 0 ? load_mapped<S>(unmapped, at) : in[at]);
            if (level >= floor)
                return false;
            is_silent &= level == 0;
        }
        return is_silence_quiet || !is_silent;
    }

    /// Every `step`th product of an output's sum, from the `first` on.
    GPUDSP_HD S products(int64_t output, int64_t lane, int64_t channel, int first, int step) const
    {
        const S* x = in.from((start + output * decimation - length + 1) * lanes) + lane;
        const Tap* weights = taps + channel * channel_stride;
        S sum{};
#pragma unroll 4
        for (int64_t j = first; j < length; j += step)
            sum = multiply_add(weights[j], x[j * lanes], sum);
        return sum;
    }
};

namespace detail {

template <class S>
float energy_of(const S* samples, int64_t count, int64_t stride)
{
    constexpr int width = 16; // independent sums, which vectorise
    float sums[width] = {}, energy = 0;
    int64_t at = 0;
    for (; stride == 1 && at + width <= count; at += width)
        for (int i = 0; i < width; i++)
            sums[i] += power(samples[at + i]);
    for (; at < count; at++)
        energy += power(samples[at * stride]);
    return std::accumulate(sums, sums + width, energy);
}

template <class S, class Tap>
bool is_uneven(const filtered_blocks<S, Tap>& call, int64_t block, int64_t lane)
{
    const int64_t first = call.first_input(block), end = first + call.inputs_of(block);
    const int64_t seam = std::clamp<int64_t>(0, first, end), lanes = call.lanes;
    const float energy = energy_of(call.in.from(first * lanes) + lane, seam - first, lanes) +
                         energy_of(call.in.from(seam * lanes) + lane, end - seam, lanes);
    for (int64_t probe = 0, probes = call.probes(); probe < probes; probe++)
        if (call.is_uneven_at(block, lane, probe, energy))
            return true;
    return false;
}

template <class S, class Tap, class Store>
void redo_on_cpu(const filtered_blocks<S, Tap>& call, int64_t block, int64_t lane,
                 const Store& store)
{
    const int64_t first = block * call.outputs_in_block;
    std::vector<S> sums(std::min(call.outputs_in_block, call.outputs - first));
    for (int64_t channel = 0; channel < call.channels; channel++) {
        direct_filter_job<S, Tap> job{call.in, call.taps + channel * call.channel_stride,
                                      sums.data(), int64_t(sums.size())};
        job.lanes = job.interpolation = 1;
        job.length = call.length;
        job.decimation = call.decimation;
        job.start = call.start + first * call.decimation;
        if (call.lanes == 1)
            run_cpu(job);
        for (int64_t i = 0; i < job.outputs; i++)
            store(first + i, lane, channel,
                  call.lanes == 1 ? sums[i] : call.products(first + i, lane, channel, 0, 1));
    }
}

#ifdef __CUDACC__
/// By transform, which counts the lanes of each block in turn.
struct block_findings {
    uint32_t *uneven_count, *is_uneven;
    float* energies;
    uint32_t* uneven; ///< their numbers, in any order
};

/// A thread for each of `parts` of each transform.
template <class S, class Tap>
struct block_parts {
    filtered_blocks<S, Tap> call;
    block_findings found;
    divider lanes, parts;

    struct place {
        int64_t block, part, lane, transform;
    };
    __device__ place place_of(int64_t thread) const
    {
        const int64_t row = lanes.quotient(thread), block = parts.quotient(row);
        const int64_t lane = thread - row * lanes.by();
        return {block, row - block * parts.by(), lane, block * lanes.by() + lane};
    }
    int64_t threads() const { return call.blocks() * parts.by() * lanes.by(); }
};

template <class S, class Tap>
struct add_energy : block_parts<S, Tap> {
    __device__ void operator()(int64_t thread) const
    {
        const auto& call = this->call;
        const auto [block, part, lane, transform] = this->place_of(thread);
        const int64_t first = call.first_input(block), end = first + call.inputs_of(block);
        float energy = 0;
#pragma unroll 8
        for (int64_t item = first + part; item < end; item += this->parts.by())
            energy += power(call.in[item * call.lanes + lane]);
        atomicAdd(this->found.energies + transform, energy);
    }
};

template <class S, class Tap>
struct probe_blocks : block_parts<S, Tap> {
    __device__ void operator()(int64_t thread) const
    {
        const block_findings& found = this->found;
        const auto [block, probe, lane, transform] = this->place_of(thread);
        if (this->call.is_uneven_at(block, lane, probe, found.energies[transform]) &&
            !atomicExch(found.is_uneven + transform, 1u))
            found.uneven[atomicAdd(found.uneven_count, 1u)] = uint32_t(transform);
    }
};

template <class S, class Tap>
struct map_uneven_inputs {
    static constexpr int threads = 1 << 16;
    filtered_blocks<S, Tap> call;
    block_findings found;

    __device__ void operator()(int64_t thread) const
    {
        const int64_t each = call.inputs_in_block;
        for (int64_t task = thread; task < *found.uneven_count * each; task += threads) {
            const int64_t transform = found.uneven[task / each];
            const int64_t item = call.first_input(transform / call.lanes) + task % each;
            if (const int64_t at = item * call.lanes + transform % call.lanes;
                item >= 0 && item < call.items)
                const_cast<S*>(call.in.now)[at] = load_mapped<S>(call.unmapped, at);
        }
    }
};

/// The host does not know how many blocks are uneven, so a fixed number of warps share them all.
/// A warp takes one output at a time.
template <class S, class Tap, class Store>
struct redo_on_gpu {
    static constexpr int warps = 4096;
    filtered_blocks<S, Tap> call;
    block_findings found;
    Store store;

    __device__ void operator()(int64_t thread) const
    {
        const int member = int(thread % warp);
        const int64_t each = minimum(call.outputs_in_block, call.outputs);
        const int64_t tasks = *found.uneven_count * call.channels * each;
        for (int64_t task = thread / warp; task < tasks; task += warps) {
            const int64_t row = task / each, transform = found.uneven[row / call.channels];
            const int64_t lane = transform % call.lanes, channel = row % call.channels;
            const int64_t output = transform / call.lanes * call.outputs_in_block + task % each;
            if (output >= call.outputs)
                continue;
            const S sum = warp_sum(call.products(output, lane, channel, member, warp));
            if (member == 0)
                store(output, lane, channel, sum);
        }
    }
};
#endif

} // namespace detail

/// Finds a call's uneven blocks, and computes their outputs by the direct form.
class uneven_blocks {
public:
    explicit uneven_blocks(const op& owner) : d_owner(owner) {}

    /// For a GPU's kernel that sees the inputs anyway: zeros to add each transform's energy to.
    /// Without it, redo() reads all inputs again.
    template <class S, class Tap>
    float* energies_for(const filtered_blocks<S, Tap>& call)
    {
        const int64_t transforms = call.blocks() * call.lanes;
        uint32_t* words = d_findings.reserve(d_owner.device(), 1 + 3 * transforms);
        d_owner.queue().zero(words, (1 + 2 * transforms) * sizeof(uint32_t));
        return reinterpret_cast<float*>(words + 1 + transforms);
    }

    /// On a GPU, by transform: whether the last redo() has found it uneven.
    const uint32_t* marks() const { return d_findings.get() + 1; }

    /// Enqueues store(output, lane, channel, value) for each output of an uneven block.
    template <class S, class Tap, class Store>
    void redo(const filtered_blocks<S, Tap>& call, const Store& store,
              [[maybe_unused]] float* energies = nullptr)
    {
        queue& on = d_owner.queue();
        if (call.outputs == 0)
            return;
#ifdef __CUDACC__
        if (on.cuda_stream())
            return launch_passes(call, store, energies);
#endif
        on.call([call, store] {
            detail::vectorised([&] {
                for (int64_t block = 0; block < call.blocks(); block++)
                    for (int64_t lane = 0; lane < call.lanes; lane++)
                        if (detail::is_uneven(call, block, lane))
                            detail::redo_on_cpu(call, block, lane, store);
            });
        });
    }

private:
#ifdef __CUDACC__
    template <class S, class Tap, class Store>
    void launch_passes(const filtered_blocks<S, Tap>& call, const Store& store, float* known)
    {
        using namespace detail;
        queue& on = d_owner.queue();
        float* const energies = known ? known : energies_for(call);
        uint32_t* const words = d_findings.get();
        const block_findings found{words, words + 1, energies,
                                   words + 1 + 2 * call.blocks() * call.lanes};
        const auto in_parts = [&](int64_t parts) {
            return block_parts<S, Tap>{call, found, divider(call.lanes), divider(parts)};
        };
        if (!known) {
            constexpr int64_t inputs_in_thread = 64;
            const add_energy<S, Tap> adding{
                in_parts(divide_up(call.inputs_in_block, inputs_in_thread * warp) * warp)};
            launch_each(on, adding.threads(), adding);
        }
        const probe_blocks<S, Tap> probing{in_parts(call.probes())};
        launch_each(on, probing.threads(), probing);
        using mapping = map_uneven_inputs<S, Tap>;
        if (call.unmapped.samples)
            launch_each(on, mapping::threads, mapping{call, found});
        using redoing = redo_on_gpu<S, Tap, Store>;
        launch_each(on, redoing::warps * warp, redoing{call, found, store});
    }
#endif

    const op& d_owner;
    device_array<uint32_t> d_findings;
};

} // namespace gr::gpudsp
