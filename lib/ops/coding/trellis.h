#pragma once

// The path metrics of a code with K = 7 and rate 1/2. decoder_cpu.cc has the CPU's form.
//
// A metric has 16 bits. Its upper ten are the path's distance, and its lower six the path's
// decisions since the last end_stage(), so those follow the survivor at no cost. The newest
// decision is the highest, and 1 stands for the lower of the two earlier states. So a tie goes to
// the upper state, as it does in VOLK. Distances differ by at most 6 * 63, and grow by as much in a
// stage.

#include "core/bits.h"

#include <array>
#include <cstdlib>

namespace gr::gpudsp {

constexpr int code_states = 64, butterflies = code_states / 2;
/// The steps of a stage, which are also the bits of a state.
constexpr int stage_steps = 6;
constexpr uint32_t decision_bits = 63, longest_branch = 63 << stage_steps;
constexpr int unknown_state = -1;

/// For each state below 32, the two bits that a 0 sends from there, with the first lowest.
using branch_bits = std::array<int, butterflies>;

inline branch_bits branch_bits_for(int64_t first_poly, int64_t second_poly)
{
    branch_bits all{};
    for (int state = 0; state < butterflies; state++) {
        const auto sent = [&](int64_t poly) {
            return int(parity(2 * state & std::abs(poly))) ^ int(poly < 0);
        };
        all[state] = sent(first_poly) | sent(second_poly) << 1;
    }
    return all;
}

/// From how far two symbols are from those that the branch sends.
template <class Distance>
GPUDSP_HD Distance branch_metric(Distance first_distance, Distance second_distance)
{
    return (first_distance + second_distance + 1) >> 3 << stage_steps;
}

GPUDSP_HD uint32_t first_metric(int state, int start_state)
{
    return start_state == unknown_state || state == start_state ? 0 : longest_branch;
}

/// Byte n of the result is the byte of `low` and `high` that hexadecimal digit n of `picks` names.
GPUDSP_HD uint32_t picked_bytes(uint32_t low, uint32_t high, uint32_t picks)
{
#ifdef __CUDA_ARCH__
    return __byte_perm(low, high, picks);
#else
    const auto picked = [&](int n) {
        return uint32_t(uint8_t((uint64_t(high) << 32 | low) >> 8 * (picks >> 4 * n & 7))) << 8 * n;
    };
    return picked(0) | picked(1) | picked(2) | picked(3);
#endif
}

GPUDSP_HD uint32_t lesser_halves(uint32_t a, uint32_t b)
{
#ifdef __CUDA_ARCH__
    return __vminu2(a, b);
#else
    return minimum(a & 0xffff, b & 0xffff) | minimum(a & 0xffff0000, b & 0xffff0000);
#endif
}

/// For a GPU thread, which keeps two neighbouring states in each of 32 registers.
class paired_trellis {
public:
    static constexpr int pairs = code_states / 2;

    struct branches {
        explicit branches(const branch_bits& bits)
        {
            for (int pair = 0; pair < pairs / 2; pair++)
                picks[pair] = 0x1010 + 0x22 * bits[2 * pair] + 0x2200 * bits[2 * pair + 1];
        }
        uint32_t picks[pairs / 2]{}; ///< two of the four branch metrics
    };

    GPUDSP_HD explicit paired_trellis(int start_state)
    {
        GPUDSP_UNROLL
        for (int pair = 0; pair < pairs; pair++)
            d_pairs[pair] =
                first_metric(2 * pair, start_state) | first_metric(2 * pair + 1, start_state) << 16;
    }

    /// `place` counts from the stage's start.
    GPUDSP_HD void step(const branches& sent, uint32_t first, uint32_t second, int place)
    {
        const auto for_both_first_bits = [first](uint32_t distance) {
            return branch_metric(first, distance) | branch_metric(255 - first, distance) << 16;
        };
        const uint32_t low = for_both_first_bits(second), high = for_both_first_bits(255 - second);
        uint32_t even[pairs / 2], odd[pairs / 2];
        GPUDSP_UNROLL
        for (int i = 0; i < pairs / 2; i++) {
            const uint32_t straight = picked_bytes(low, high, sent.picks[i]);
            const uint32_t crossed = longest_branch * both - straight;
            const uint32_t lower = d_pairs[i] + (both << place), upper = d_pairs[i + pairs / 2];
            even[i] = lesser_halves(lower + straight, upper + crossed);
            odd[i] = lesser_halves(lower + crossed, upper + straight);
        }
        GPUDSP_UNROLL
        for (int i = 0; i < pairs / 2; i++) {
            d_pairs[2 * i] = picked_bytes(even[i], odd[i], 0x5410);
            d_pairs[2 * i + 1] = picked_bytes(even[i], odd[i], 0x7632);
        }
    }

    /// A byte for each state, in 16 words.
    GPUDSP_HD void store_decisions(uint32_t* words, int64_t stride) const
    {
        GPUDSP_UNROLL
        for (int i = 0; i < pairs / 2; i++)
            words[i * stride] = picked_bytes(d_pairs[2 * i], d_pairs[2 * i + 1], 0x6420);
    }

    GPUDSP_HD void end_stage()
    {
        uint32_t least = ~0u;
        GPUDSP_UNROLL
        for (uint32_t& pair : d_pairs) {
            pair &= ~(decision_bits * both);
            least = lesser_halves(least, pair);
        }
        least = minimum(least & 0xffff, least >> 16) * both;
        GPUDSP_UNROLL
        for (uint32_t& pair : d_pairs)
            pair -= least;
    }

    /// After end_stage(). The lowest of equals.
    GPUDSP_HD int best_state() const
    {
        uint32_t least = ~0u;
        GPUDSP_UNROLL
        for (int pair = 0; pair < pairs; pair++)
            least = lesser_halves(least, d_pairs[pair] | 2 * pair | (2 * pair + 1) << 16);
        return int(minimum(least & 0xffff, least >> 16));
    }

private:
    static constexpr uint32_t both = 0x10001;
    uint32_t d_pairs[pairs];
};

} // namespace gr::gpudsp
