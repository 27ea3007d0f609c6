#include "ops/measure/spectrometer_job.h"

#include "fft/device_fft.h"
#include "fft/fft_kernels.h"

namespace gr::gpudsp {
namespace {

constexpr int resident_threads = 768;

template <class S>
__device__ __forceinline__ cf32 streamed(const S* sample)
{
    return unscaled(*sample);
}

/// Bypasses the first-level cache, where the window and the twiddles should stay.
__device__ __forceinline__ cf32 streamed(const cf32* sample)
{
#if __CUDA_ARCH__ >= 700
    cf32 value;
    asm volatile("ld.global.nc.L1::no_allocate.v2.f32 {%0, %1}, [%2];"
                 : "=f"(value.re), "=f"(value.im)
                 : "l"(sample));
    return value;
#else
    return *sample;
#endif
}

template <class Layout, class S>
__device__ __forceinline__ void load_frame(cf32 (&v)[Layout::each], const frame_source& frames,
                                           int64_t index)
{
    const S* in = reinterpret_cast<const S*>(frames.frame(index)) + Layout::member();
    const float* window = frames.window + Layout::member();
    GPUDSP_UNROLL
    for (int i = 0; i < Layout::each; i++)
        v[i] = window[i * Layout::team] * streamed(in + i * Layout::team);
#pragma unroll 1
    for (int tap = 1; tap < frames.taps; tap++) {
        in += Layout::length;
        window += Layout::length;
        GPUDSP_UNROLL
        for (int i = 0; i < Layout::each; i++)
            v[i] = multiply_add(window[i * Layout::team], unscaled(in[i * Layout::team]), v[i]);
    }
}

/// Brings a frame's newest samples as far as the second-level cache, while others are transformed.
template <class Layout>
__device__ __forceinline__ void prefetch(const frame_source& frames, int64_t index)
{
    const char* newest =
        frames.frame(index) + (frames.taps - 1) * Layout::length * frames.sample_bytes;
#if __CUDA_ARCH__ >= 900
    const auto skipped = unsigned(-reinterpret_cast<uintptr_t>(newest) % 16); // it takes whole 16s
    const unsigned bytes = (Layout::length * frames.sample_bytes - skipped) / 16 * 16;
    if (Layout::member() == 0 && bytes > 0)
        asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(newest + skipped),
                     "r"(bytes));
#else
    asm volatile("prefetch.global.L2 [%0];" ::"l"(newest + Layout::member() * Layout::each *
                                                               frames.sample_bytes));
#endif
}

template <class Layout>
__global__ void __launch_bounds__(Layout::threads, resident_threads / Layout::threads)
    spectra_kernel(frame_source frames, window_split cut, int64_t pieces, sum_or_hold combine,
                   const cf32* roots, float* partials)
{
    const int64_t piece = int64_t(blockIdx.x) * Layout::transforms + Layout::transform();
    const row_range range = piece < pieces ? cut.piece(piece) : row_range{0, 0};
    const int count = int(range.end - range.begin);
    float totals[Layout::each] = {};
    // Teams that share a barrier must all go round equally often.
    const int rounds = Layout::transforms == 1 ? count : int(cut.piece_rows);
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
        cf32 v[Layout::each] = {};
        if (const int64_t frame = range.begin + round; round < count) {
            if (round + 1 < count)
                prefetch<Layout>(frames, frame + 1);
            if (frames.format == frame_format::cf32)
                load_frame<Layout, cf32>(v, frames, frame);
            else if (frames.format == frame_format::ci8)
                load_frame<Layout, cx<int8_t>>(v, frames, frame);
            else if (frames.format == frame_format::cu8)
                load_frame<Layout, cx<uint8_t>>(v, frames, frame);
            else if (frames.format == frame_format::ci16)
                load_frame<Layout, cx<int16_t>>(v, frames, frame);
            else
                load_frame<Layout, float>(v, frames, frame);
        }
        device_fft<Layout>(v, roots);
        if (combine.hold) {
            GPUDSP_UNROLL
            for (int i = 0; i < Layout::each; i++)
                totals[i] = sum_or_hold{true}(totals[i], power(v[i]));
        } else {
            GPUDSP_UNROLL
            for (int i = 0; i < Layout::each; i++)
                totals[i] += power(v[i]);
        }
    }
    if (piece < pieces) {
        GPUDSP_UNROLL
        for (int i = 0; i < Layout::each; i++)
            partials[piece * Layout::length + Layout::member() + i * Layout::team] = totals[i];
    }
}

} // namespace

int64_t piece_rows_for(const window_split& frames, int64_t fft_size)
{
    constexpr int64_t longest = 64; // a piece is summed in single precision
    const int64_t team = std::max<int64_t>(4, fft_size / 16);
    const int64_t at_once = query_resources().multiprocessors * resident_threads / team;
    const int64_t pieces = divide_up(frames.rows, at_once * longest) * at_once;
    const int64_t per_segment = std::max<int64_t>(1, pieces / frames.segments());
    return std::min(longest, divide_up(std::min(frames.window, frames.rows), per_segment));
}

void launch_spectra(queue& on, const frame_source& frames, const window_split& cut,
                    sum_or_hold combine, const cf32* roots, float* partials)
{
    with_length<shortest_device_fft, longest_row_fft>(frames.size, [&](auto n) {
        using layout = row_layout<float, decltype(n)::value>;
        launch(on, spectra_kernel<layout>, blocks_for<layout>(cut.pieces()), frames, cut,
               cut.pieces(), combine, roots, partials);
    });
}

} // namespace gr::gpudsp
