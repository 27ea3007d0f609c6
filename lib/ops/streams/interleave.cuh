#pragma once

// Merging several streams into one, a block of bytes from each in turn, and the reverse.

#include "core/support.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {

struct alignas(16) word16 {
    uint64_t halves[2];
};

/// Calls use(Word{}) with the widest word that divides `bytes` and the addresses in `address_bits`.
template <class Use>
void with_widest_word(int64_t bytes, uintptr_t address_bits, const Use& use)
{
    const uintptr_t bits = uintptr_t(bytes) | address_bits;
    if (bits % 16 == 0)
        use(word16{});
    else if (bits % 8 == 0)
        use(uint64_t{});
    else if (bits % 4 == 0)
        use(uint32_t{});
    else if (bits % 2 == 0)
        use(uint16_t{});
    else
        use(uint8_t{});
}

/// A thread moves the same words of every port, so that the ports' side is coalesced, and the
/// merged side is completed in the cache.
template <class Word, bool Merges>
struct commutator {
    static constexpr int max_ports = 256; // the pointers travel as a kernel's argument
    static constexpr int each = 4;        // words in flight for each thread

    detail::divider block_words;
    int64_t words, stride, merged_row_words;
    int ports;
    Word* merged;
    Word* port[max_ports];

    GPUDSP_HD void operator()(int64_t first) const
    {
        int64_t own[each], shared[each];
        GPUDSP_UNROLL
        for (int i = 0; i < each; i++) {
            own[i] = minimum(first + i * stride, words - 1); // moving a word twice does no harm
            shared[i] =
                own[i] + block_words.quotient(own[i]) * (merged_row_words - block_words.by());
        }
        for (int p = 0; p < ports; p++) {
            Word* const block = merged + p * block_words.by();
            Word values[each];
            GPUDSP_UNROLL
            for (int i = 0; i < each; i++)
                values[i] = Merges ? port[p][own[i]] : block[shared[i]];
            GPUDSP_UNROLL
            for (int i = 0; i < each; i++)
                (Merges ? block[shared[i]] : port[p][own[i]]) = values[i];
        }
    }

    static void move(Word& own, Word& shared) { (Merges ? shared : own) = Merges ? own : shared; }

    void run_on_cpu() const
    {
        const int64_t width = block_words.by(), rows = words / width, row_words = merged_row_words;
        if (width == 1 && row_words == 2) { // as complex samples are, and it vectorises
            Word* __restrict both = merged, * __restrict even = port[0], * __restrict odd = port[1];
            for (int64_t row = 0; row < rows; row++) {
                move(even[row], both[2 * row]);
                move(odd[row], both[2 * row + 1]);
            }
            return;
        }
        for (int p = 0; p < ports; p++) {
            Word* __restrict own = port[p], * __restrict shared = merged + p * width;
            if (width == 1)
                for (int64_t row = 0; row < rows; row++)
                    move(own[row], shared[row * row_words]);
            else
                for (int64_t row = 0; row < rows; row++)
                    std::memcpy(Merges ? shared + row * row_words : own + row * width,
                                Merges ? own + row * width : shared + row * row_words,
                                width * sizeof(Word));
        }
    }
};

/// Merges single words, with one store for `Group` ports: a store of part of a memory sector costs
/// a GPU as much as a whole one.
template <class Word, int Group>
struct grouped_merge : commutator<Word, true> {
    using base = commutator<Word, true>;
    struct alignas(Group * sizeof(Word)) group {
        Word words[Group];
    };

    static bool suits(const base& job)
    {
        return job.block_words.by() == 1 && job.merged_row_words % Group == 0 &&
               reinterpret_cast<uintptr_t>(job.merged) % sizeof(group) == 0;
    }

    GPUDSP_HD void operator()(int64_t first) const
    {
        const auto row = [&](int i) { return minimum(first + i * this->stride, this->words - 1); };
        for (int p = 0; p < this->ports; p += Group) {
            group values[base::each];
            GPUDSP_UNROLL
            for (int i = 0; i < base::each * Group; i++)
                values[i / Group].words[i % Group] = this->port[p + i % Group][row(i / Group)];
            GPUDSP_UNROLL
            for (int i = 0; i < base::each; i++)
                *reinterpret_cast<group*>(this->merged + row(i) * this->merged_row_words + p) =
                    values[i];
        }
    }
};

#ifdef __CUDACC__
/// Moves single words through shared memory, for ports that do not fall into groups.
template <class Word, bool Merges>
struct tiled_commutator {
    using job_type = commutator<Word, Merges>;
    static constexpr int threads = 256, rows = threads * job_type::each;

    static size_t tile_bytes(const job_type& job) { return sizeof(Word) * rows * job.ports; }
    static bool suits(const job_type& job)
    {
        constexpr size_t largest_tile = 60 << 10; // every card has that much
        return job.block_words.by() == 1 && job.merged_row_words == job.ports &&
               tile_bytes(job) <= largest_tile && (Merges || job.ports % 2 == 1);
    }
};

template <class Word, bool Merges>
__global__ void __launch_bounds__(tiled_commutator<Word, Merges>::threads)
    tiled_commutator_kernel(const __grid_constant__ commutator<Word, Merges> job)
{
    using shape = tiled_commutator<Word, Merges>;
    Word* const tile = shared_array<Word>();
    const int64_t first = int64_t(blockIdx.x) * shape::rows;
    const int count = int(minimum<int64_t>(shape::rows, job.words - first));
    const auto each_of_ports = [&](const auto& move) {
#pragma unroll 3
        for (int p = 0; p < job.ports; p++) {
            GPUDSP_UNROLL
            for (int i = 0; i < shape::rows; i += shape::threads)
                if (const int row = i + int(threadIdx.x); row < count)
                    move(job.port[p][first + row], tile[row * job.ports + p]);
        }
    };
    const auto each_of_merged = [&](const auto& move) {
        Word* const merged = job.merged + first * job.ports;
#pragma unroll 4
        for (int at = int(threadIdx.x); at < count * job.ports; at += shape::threads)
            move(merged[at], tile[at]);
    };
    const auto load = [](const Word& global, Word& shared) { shared = global; };
    const auto store = [](Word& global, const Word& shared) { global = shared; };
    Merges ? each_of_ports(load) : each_of_merged(load);
    __syncthreads();
    Merges ? each_of_merged(store) : each_of_ports(store);
}
#endif

template <class Word, bool Merges>
void commutate_on_gpu(queue& on, const commutator<Word, Merges>& job)
{
    if constexpr (Merges && sizeof(Word) <= 4)
        if (grouped_merge<Word, 4>::suits(job))
            return for_each(on, job.stride, grouped_merge<Word, 4>{job});
    if constexpr (Merges && sizeof(Word) <= 8)
        if (grouped_merge<Word, 2>::suits(job))
            return for_each(on, job.stride, grouped_merge<Word, 2>{job});
#ifdef __CUDACC__
    using tiled = tiled_commutator<Word, Merges>;
    if (tiled::suits(job))
        return launch(on, tiled_commutator_kernel<Word, Merges>,
                      {divide_up(job.words, tiled::rows), tiled::threads, tiled::tile_bytes(job)},
                      job);
#endif
    for_each(on, job.stride, job);
}

template <bool Merges, class Pointer>
void commutate(queue& on, const std::vector<Pointer>& ports, const void* merged, int64_t rows,
               int64_t block_bytes)
{
    auto address_bits = reinterpret_cast<uintptr_t>(merged);
    for (const void* each : ports)
        address_bits |= reinterpret_cast<uintptr_t>(each);
    with_widest_word(block_bytes, address_bits, [&](auto word) {
        using Word = decltype(word);
        using job_type = commutator<Word, Merges>;
        const int64_t width = block_bytes / int64_t(sizeof(Word));
        in_pieces(int64_t(ports.size()), job_type::max_ports, [&](int64_t first, int64_t count) {
            job_type job{detail::divider(width)};
            job.words = rows * width;
            // Each of a warp's stores should fill whole sectors
            job.stride = divide_up(job.words, job_type::each * warp) * warp;
            job.merged_row_words = width * int64_t(ports.size());
            job.ports = int(count);
            job.merged = static_cast<Word*>(const_cast<void*>(merged)) + first * width;
            for (int64_t p = 0; p < count; p++)
                job.port[p] = static_cast<Word*>(const_cast<void*>(ports[first + p]));
            if (on.cuda_stream())
                commutate_on_gpu(on, job);
            else
                on.call([job] { detail::vectorised([&] { job.run_on_cpu(); }); });
        });
    });
}

inline void interleave(queue& on, const std::vector<const void*>& ports, void* merged, int64_t rows,
                       int64_t block_bytes)
{
    commutate<true>(on, ports, merged, rows, block_bytes);
}

inline void deinterleave(queue& on, const void* merged, const std::vector<void*>& ports,
                         int64_t rows, int64_t block_bytes)
{
    commutate<false>(on, ports, merged, rows, block_bytes);
}

} // namespace gr::gpudsp
