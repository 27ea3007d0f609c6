#pragma once

// The FFT that compiled kernels are built around, of any length that has a plan.

#include "core/prefetch.h"
#include "fft/butterfly_rtc.h"
#include "fft/fft_plan.h"

namespace gr::gpudsp {

template <bool Columns, int Team, int Transforms, int... Radices>
struct fft_layout {
    static constexpr fft_plan plan() { return {Columns, Team, Transforms, {Radices...}}; }
};

__device__ __forceinline__ cf32* shared_tiles()
{
    extern __shared__ __align__(16) cf32 tiles[];
    return tiles;
}

/// A thread's part in one transform. Every thread of the block must call transform().
template <class Layout>
class block_fft {
public:
    static constexpr int length = Layout::plan().length(), team = Layout::plan().team;
    static constexpr int transforms = Layout::plan().transforms, threads = team * transforms;
    static constexpr int values = Layout::plan().values(), tile = Layout::plan().tile();

    /// Which of the block's transforms this thread shares.
    static __device__ int number()
    {
        return transforms == 1 ? 0 : int(columns ? threadIdx.x % transforms : threadIdx.x / team);
    }
    static __device__ int member()
    {
        return int(columns ? threadIdx.x / transforms : threadIdx.x - number() * team);
    }

    /// One of this thread's indices, for global memory. The compiler then finds one address and
    /// constant offsets from it, where it would otherwise work out each address in full.
    static __device__ __forceinline__ int64_t widened(int index)
    {
        int64_t first = member();
        asm("" : "+l"(first));
        return first + (index - member());
    }

    /// The block's transforms use the tiles from `first_tile` on.
    __device__ explicit block_fft(int first_tile = 0)
        : d_tile(shared_tiles() + (columns ? number() : (first_tile + number()) * tile))
    {
    }

    cf32 v[values];

    /// Calls use(slot in v, index in the transform) for each input that this thread takes.
    template <class Use>
    static __device__ __forceinline__ void for_each_input(const Use& use)
    {
        if constexpr (begins_with_matrix) {
            GPUDSP_UNROLL
            for (int slot = 0; slot * team < length; slot++)
                if ((slot + 1) * team <= length || member() + slot * team < length)
                    use(slot, member() + slot * team);
        } else {
            for_each_value<0>(use);
        }
    }
    template <class Use>
    static __device__ __forceinline__ void for_each_output(const Use& use)
    {
        if constexpr (begins_with_matrix && passes == 1)
            for_each_input(use);
        else
            for_each_value<passes - 1>(use);
    }

    /// Multiplies each output by power(index), the powers of one root. Most are found as products.
    template <class Power>
    __device__ __forceinline__ void twiddle_outputs(const Power& power)
    {
        if constexpr (begins_with_matrix && passes == 1) {
            for_each_output([&](int slot, int index) { v[slot] = v[slot] * power(index); });
        } else {
            using now = pass<passes - 1>;
            constexpr int step = fft_plan::stored_power_step;
            cf32 low[step], high;
            GPUDSP_UNROLL
            for (int r = 1; r < minimum(step, now::radix); r++)
                low[r] = power(r * now::butterflies);
            now::for_each_task([&](int round, unsigned task) {
                GPUDSP_UNROLL
                for (int r = 0; r < now::radix; r++) {
                    if (r % step == 0)
                        high = power(int(task) + r * now::butterflies);
                    cf32& output = v[round + r * now::rounds];
                    output = output * (r % step == 0 ? high : high * low[r % step]);
                }
            });
        }
    }

    /// Takes load(index) as the inputs.
    template <class Load>
    __device__ __forceinline__ void load(const Load& input)
    {
        forget_values();
        for_each_input([&](int slot, int index) { v[slot] = input(index); });
    }
    /// The block must have been synchronised since the tile was filled.
    __device__ __forceinline__ void load_from_tile()
    {
        load([&](int index) { return at(index); });
    }
    /// The block must be synchronised before the tile is read.
    __device__ __forceinline__ void store_in_tile()
    {
        sync();
        for_each_output([&](int slot, int index) { at(index) = v[slot]; });
    }
    __device__ __forceinline__ cf32& at(int index) const
    {
        return d_tile[index * (columns ? transforms : 1)];
    }
    /// Of the team, at least.
    static __device__ __forceinline__ void sync()
    {
        if constexpr (!columns && 32 % team == 0 && threads % 32 == 0)
            __syncwarp();
        else
            __syncthreads();
    }

    /// Forward. Conjugate before and after for the inverse. `roots` is from roots_for().
    template <int Pass = 0>
    __device__ __forceinline__ void transform(const cf32* __restrict roots)
    {
        if constexpr (Pass == 0 && begins_with_matrix)
            matrix_pass(roots);
        else
            butterfly_pass<Pass>(roots);
        if constexpr (Pass + 1 < passes) {
            sync();
            read_tile<Pass + 1>();
            transform<Pass + 1>(roots);
        } else if constexpr (Pass == 0 && begins_with_matrix) {
            sync();
            load_from_tile();
        }
    }

private:
    static constexpr bool columns = Layout::plan().columns;
    static constexpr bool begins_with_matrix = Layout::plan().is_matrix(0);
    static constexpr int passes = Layout::plan().passes();

    template <int Pass>
    struct pass {
        static constexpr int radix = Layout::plan().radices[Pass], done = Layout::plan().done(Pass);
        static constexpr int butterflies = Layout::plan().butterflies(Pass);
        static constexpr int tasks = Layout::plan().tasks(Pass),
                             rounds = Layout::plan().rounds(Pass);
        static constexpr int padding = Layout::plan().padding(Pass), span = done * radix;
        static constexpr int first_root = Layout::plan().first_root(Pass);

        /// Calls use(round, task) for this thread's tasks.
        template <class Use>
        static __device__ __forceinline__ void for_each_task(const Use& use)
        {
            GPUDSP_UNROLL
            for (int round = 0; round < rounds; round++)
                if ((round + 1) * team <= tasks || member() + round * team < tasks)
                    use(round, unsigned(member() + round * team));
        }
    };

    template <int Pass, class Use>
    static __device__ __forceinline__ void for_each_value(const Use& use)
    {
        using now = pass<Pass>;
        now::for_each_task([&](int round, unsigned task) {
            GPUDSP_UNROLL
            for (int r = 0; r < now::radix; r++)
                use(round + r * now::rounds, int(task) + r * now::butterflies);
        });
    }

    /// Otherwise a thread that sits a round out must keep its old values, and registers spill.
    __device__ __forceinline__ void forget_values()
    {
        GPUDSP_UNROLL
        for (int slot = 0; slot < values; slot++)
            v[slot] = {};
    }

    template <int Pass>
    __device__ __forceinline__ void read_tile()
    {
        using now = pass<Pass>;
        using before = pass<Pass - 1>;
        forget_values();
        constexpr int stride = now::butterflies / before::span * (before::span + before::padding);
        now::for_each_task([&](int round, unsigned task) {
            const int first = int(task + task / before::span * before::padding);
            GPUDSP_UNROLL
            for (int r = 0; r < now::radix; r++)
                v[round + r * now::rounds] = at(first + r * stride);
        });
    }

    /// x[r] *= w^r, where `stored` has w, w^4, w^8 and so on, `Stride` apart.
    template <int Stride, int Radix>
    static __device__ __forceinline__ void twiddle(cf32 (&x)[Radix], const cf32* __restrict stored)
    {
        constexpr int step = fft_plan::stored_power_step;
        const cf32 square = stored[0] * stored[0];
        const cf32 low[step] = {{1, 0}, stored[0], square, square * stored[0]};
        GPUDSP_UNROLL
        for (int r = 1; r < Radix; r++) {
            const cf32 high = stored[r / step * Stride];
            x[r] = x[r] * (r < step ? low[r % step] : r % step == 0 ? high : high * low[r % step]);
        }
    }

    template <int Pass>
    __device__ __forceinline__ void butterfly_pass(const cf32* __restrict roots)
    {
        using now = pass<Pass>;
        constexpr bool is_last = Pass + 1 == passes;
        if constexpr (!is_last)
            sync(); // the tile has been read
        now::for_each_task([&](int round, unsigned task) {
            const unsigned phase = task % now::done;
            cf32 x[now::radix];
            GPUDSP_UNROLL
            for (int r = 0; r < now::radix; r++)
                x[r] = v[round + r * now::rounds];
            if constexpr (Pass > 0)
                twiddle<now::done>(x, roots + now::first_root + phase);
            butterfly(x);
            const int first = int(task / now::done * (now::span + now::padding) + phase);
            GPUDSP_UNROLL
            for (int r = 0; r < now::radix; r++)
                (is_last ? v[round + r * now::rounds] : at(first + r * now::done)) = x[r];
        });
    }

    __device__ __forceinline__ void matrix_pass(const cf32* __restrict roots)
    {
        using now = pass<0>;
        constexpr int prime = now::radix, pairs = fft_plan::pairs_in_group;
        constexpr int roots_in_row = Layout::plan().groups() * pairs;
        struct alignas(16) root_group {
            cf32 at[pairs];
        };
        sync();
        for_each_input([&](int slot, int index) { at(index) = v[slot]; });
        sync();
        cf32 even[now::rounds][pairs], odd[now::rounds][pairs];
        now::for_each_task([&](int round, unsigned task) {
            const int first = int(task % now::butterflies);
            const cf32* own_roots = roots + task / now::butterflies * pairs;
            GPUDSP_UNROLL
            for (int k = 0; k < pairs; k++) {
                even[round][k] = at(first);
                odd[round][k] = {};
            }
#pragma unroll 2
            for (int n = 1; n <= prime / 2; n++, own_roots += roots_in_row) {
                const cf32 low = at(first + n * now::butterflies);
                const cf32 high = at(first + (prime - n) * now::butterflies);
                const root_group group = *reinterpret_cast<const root_group*>(own_roots);
                GPUDSP_UNROLL
                for (int k = 0; k < pairs; k++) {
                    even[round][k] = multiply_add(group.at[k].re, low + high, even[round][k]);
                    odd[round][k] = multiply_add(group.at[k].im, low - high, odd[round][k]);
                }
            }
        });
        sync();
        now::for_each_task([&](int round, unsigned task) {
            const int first = int(task % now::butterflies) * prime;
            GPUDSP_UNROLL
            for (int k = 0; k < pairs; k++)
                if (const int bin = int(task / now::butterflies) * pairs + k; bin == 0)
                    at(first) = even[round][k];
                else if (bin <= prime / 2)
                    mirror(even[round][k], odd[round][k], at(first + bin), at(first + prime - bin));
        });
    }

    cf32* d_tile;
};

/// Long transforms prefetch for one that is this part of a wave ahead. Any further, and the samples
/// would leave the cache before they are used.
constexpr int prefetch_share = 4;

/// Brings bytes as far as the second-level cache. The whole `team` calls it.
__device__ __forceinline__ void prefetch(const void* start, int bytes, int member, int team)
{
    const char* first = static_cast<const char*>(start);
#if __CUDA_ARCH__ >= 900
    const int skipped = int(-reinterpret_cast<uint64_t>(start) % 16); // it takes whole 16s
    if (const int whole = (bytes - skipped) / 16 * 16; member == 0 && whole > 0)
        asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(first + skipped),
                     "r"(whole));
#elif defined(__CUDA_ARCH__)
    constexpr int line = 128;
    for (int at = member * line; at < bytes; at += team * line)
        prefetch(first + at);
#endif
}

template <class S>
__device__ __forceinline__ S streamed(const S* sample)
{
    return *sample;
}

/// Bypasses the first-level cache, where windows and twiddles should stay.
__device__ __forceinline__ cf32 streamed(const cf32* sample)
{
#ifdef __CUDA_ARCH__
    cf32 value;
    asm volatile("ld.global.L1::no_allocate.v2.f32 {%0, %1}, [%2];"
                 : "=f"(value.re), "=f"(value.im)
                 : "l"(sample));
    return value;
#else
    return *sample;
#endif
}

} // namespace gr::gpudsp
