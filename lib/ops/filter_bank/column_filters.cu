#include "ops/filter_bank/column_filters.h"

#include "fft/compiled_fft.h"
#include "fft/fft_engine.h"
#include "ops/filter/uneven_blocks.cuh"
#include "ops/filter_bank/column_spectra_job.h"
#include "ops/filter_bank/column_sums.h"

namespace gr::gpudsp {
namespace {

struct stream_column {
    stream_columns samples;
    detail::divider columns;

    GPUDSP_HD cf32 operator()(int64_t block_and_column, int64_t place) const
    {
        const int64_t block = columns.quotient(block_and_column);
        return samples.at(block, block_and_column - block * columns.by(), place);
    }
};

/// A channel's taps, moved up to its frequency and delayed by `lag`, oldest sample first.
struct moved_tap {
    const cf32* taps;
    int64_t length, lag, span;
    fixed_phase tap_step;

    GPUDSP_HD cf32 operator()(int64_t place) const
    {
        const int64_t n = span - 1 - place - lag;
        return n >= 0 && n < length ? taps[n] * phasor(half_turns_of(uint64_t(n) * tap_step))
                                    : cf32{};
    }
};

struct taps_column {
    const cf32* moved;
    int64_t depth, columns;
    float scale;

    GPUDSP_HD cf32 operator()(int64_t column, int64_t place) const
    {
        return place < depth ? scale * moved[(depth - 1 - place) * columns + column] : cf32{};
    }
};

class filters final : public column_filters {
public:
    filters(const op& owner, int64_t decimation, int64_t channels)
        : d_owner(owner), d_columns(decimation), d_channels(channels), d_uneven(owner)
    {
    }

    bool make_room(int64_t longest) override
    {
        const int64_t depth = divide_up(longest, d_columns);
        const bool grows = depth > d_depth;
        if (grows) {
            const int64_t size = size_for(depth);
            device_array<cf32> response, moved_taps;
            response.reserve(device(), d_channels * d_columns * size);
            moved_taps.reserve(device(), d_channels * d_columns * depth);
            auto fft = std::make_unique<array_fft<float>>(device(), queue(), std::vector{size});
            fft->prepare();
            d_down_columns = plan_down_columns(size);
            d_response = response;
            d_moved_taps = moved_taps;
            d_fft = std::move(fft);
            d_size = size;
            d_depth = depth;
        }
        d_longest = longest;
        return grows;
    }

    void set_taps(int64_t channel, const channel_taps& taps, int64_t lag,
                  fixed_phase tap_step) override
    {
        const int64_t span = d_depth * d_columns;
        cf32* moved = d_moved_taps.get() + channel * span;
        generate(queue(), moved, span,
                 moved_tap{taps.values.get(), taps.length, lag, span, tap_step});
        cf32* response = d_response.get() + channel * d_columns * d_size;
        generate(queue(), response, d_columns, d_size,
                 taps_column{moved, d_depth, d_columns, 1 / float(d_size)});
        d_fft->run({response, response, d_columns, true});
    }

    void run(stream_view<cf32> in, int64_t items, int64_t first, const reader& use) override
    {
        const int64_t hop = d_size - d_depth + 1;
        const int64_t tile = device().is_cuda() ? blocks_a_gpu_tile : blocks_a_cpu_tile;
        const int64_t widest = std::max(d_columns, d_channels) * d_size;
        const int64_t fitting = scratch_items<cf32>(device(), widest);
        // A power of two fills a GPU evenly. A whole tile of very wide blocks takes too much
        // memory.
        const int64_t even = device().is_cuda() ? int64_t(1) << log2_up(fitting) : fitting;
        const int64_t at_once = std::min(divide_up(even, tile) * tile, 4 * fitting);
        const int64_t end = items / d_columns;
        in_pieces(end - first, at_once * hop, [&](int64_t done, int64_t outputs) {
            const int64_t begin = first + done;
            const stream_columns samples{in, d_columns, begin - (d_depth - 1), hop, end};
            const filtered_blocks<cf32, cf32> blocks = blocks_of(in, items, begin, outputs);
            float* energies = d_down_columns ? d_uneven.energies_for(blocks) : nullptr;
            const filtered_samples filtered{filter(samples, blocks.blocks(), energies),
                                            detail::divider(hop), d_channels, d_size};
            if (d_longest <= longest_redone_filter)
                d_uneven.redo(blocks, filtered, energies);
            use(begin, outputs, filtered);
        });
    }

private:
    gpudsp::device& device() const { return d_owner.device(); }
    gpudsp::queue& queue() const { return d_owner.queue(); }

    /// Null where the columns must be gathered in a pass of their own.
    std::unique_ptr<compiled_fft> plan_down_columns(int64_t size) const
    {
        // With so many, a warp writes whole memory sectors of each spectrum.
        constexpr int best_columns = 8;
        const auto target = compiler_target(device());
        auto plan = target ? plan_columns(size, target->shared_bytes) : std::nullopt;
        if (!plan || d_columns < best_columns / 2)
            return nullptr;
        plan->transforms =
            std::min(plan->transforms, std::max(best_columns, 2 * warp / plan->team));
        if (plan->threads() % warp != 0)
            return nullptr;
        kernel_for(*plan);
        return std::make_unique<compiled_fft>(device(), queue(), *plan);
    }
    const compiled_kernel& kernel_for(const fft_plan& plan) const
    {
        constexpr int for_rows = 16; // registers, for where the samples come from
        return compile_kernel(device(),
                              recipe_for(plan, "ops/filter_bank/column_spectra_rtc.h",
                                         text("column_spectra<", type_name(plan), ">"), for_rows));
    }

    /// The FFT's size for columns of `depth` taps.
    int64_t size_for(int64_t depth) const
    {
        constexpr int64_t smallest = 8, roomy_response_values = 32 << 20;
        int64_t size = std::max(smallest, int64_t(1) << log2_up(2 * depth));
        // Longer blocks waste less on their overlap, but a CPU's response should stay in its cache.
        while (!device().is_host() && size < 12 * depth &&
               2 * size * d_columns * d_channels <= roomy_response_values)
            size *= 2;
        return size;
    }

    /// Those that give `outputs` outputs, from the call's `first` on.
    filtered_blocks<cf32, cf32> blocks_of(stream_view<cf32> in, int64_t items, int64_t first,
                                          int64_t outputs) const
    {
        const int64_t span = d_depth * d_columns;
        filtered_blocks<cf32, cf32> blocks{in, items, outputs};
        blocks.decimation = d_columns;
        blocks.start = first * d_columns;
        blocks.oldest = blocks.start - span + 1;
        blocks.inputs_in_block = d_size * d_columns;
        blocks.outputs_in_block = d_size - d_depth + 1;
        blocks.taps = d_moved_taps.get() + (span - d_longest);
        blocks.length = d_longest;
        blocks.channels = d_channels;
        blocks.channel_stride = span;
        return blocks;
    }

    /// Returns the samples by block, then channel.
    cf32* filter(const stream_columns& samples, int64_t blocks, float* energies)
    {
        const int64_t part = blocks * std::max(d_columns, d_channels) * d_size;
        cf32* in_time = d_scratch.reserve(device(), 2 * part);
        cf32* spectra = in_time + part;
        if (d_down_columns) {
            const fft_plan& plan = d_down_columns->last_plan();
            kernel_for(plan).launch(
                queue(), blocks * divide_up(d_columns, plan.transforms),
                column_spectra_job{samples, d_down_columns->last_roots(), spectra, energies});
        } else {
            generate(queue(), in_time, blocks * d_columns, d_size,
                     stream_column{samples, detail::divider(d_columns)});
            d_fft->run({in_time, spectra, blocks * d_columns, true});
        }
        // From here on, the two halves of the scratch memory change places.
        const column_sums_job job{spectra,    d_response.get(), in_time, blocks,
                                  d_channels, d_columns,        d_size};
        enqueue(queue(), job);
        d_fft->run({job.out, spectra, blocks * d_channels, false});
        return spectra;
    }

    const op& d_owner;
    int64_t d_columns, d_channels, d_depth = 0, d_size = 0, d_longest = 0;
    uneven_blocks d_uneven;
    std::unique_ptr<array_fft<float>> d_fft;
    std::unique_ptr<compiled_fft> d_down_columns;
    device_array<cf32> d_moved_taps, d_response, d_scratch;
};

} // namespace

std::unique_ptr<column_filters> column_filters::make(const op& owner, int64_t decimation,
                                                     int64_t channels)
{
    return std::make_unique<filters>(owner, decimation, channels);
}

} // namespace gr::gpudsp
