#pragma once

// Judges a match by the samples under its template alone. A map's mean cannot do that for a strong
// match, whose own side lobes fill the map, or for a weak one in the frame of a loud burst.

#include "core/maths.h"
#include "ops/detect/search_framing.h"

namespace gr::gpudsp {

/// A colour is a map's mean over its samples' mean power, which is 1 for white noise.
struct match_candidate {
    map_point point;
    int64_t cell;        ///< its place among the cells' peaks
    int64_t first;       ///< of its samples
    int64_t pattern;     ///< its template
    float frame_colour;  ///< the frame's, or 0 if the frame's power is unlike that of its samples
    float match, rest;   ///< the energy of its samples along the template, and across it
    float drift;         ///< the part of the rest that a slightly different Doppler shift explains
    float shifted_power; ///< of the rest's correlations with shifted templates
};

struct candidate_list {
    match_candidate* candidates; ///< with room for every cell
    uint32_t* count;

    GPUDSP_HD void append(const match_candidate& one) const
    {
#ifdef __CUDA_ARCH__
        candidates[atomicAdd(count, 1u)] = one;
#else
        candidates[(*count)++] = one;
#endif
    }
};

/// A perfect match is taken to be this far over its rest: 70 dB, near the samples' own rounding.
constexpr double max_match_over_rest = 1e7;

/// In white noise, n samples give a level of over L with the probability exp(-L), as a point of
/// the map does. It is (n - 1) ln(1 + match / rest), and so grows with the SNR however short the
/// template is. Coloured noise has n / colour independent samples.
GPUDSP_HD float local_level(float match, float rest, float samples_in_rest)
{
    return maximum(samples_in_rest, 0.f) *
           log1pf(minimum(match / maximum(rest, 0.f), float(max_match_over_rest)));
}

/// The power over its samples' mean power with which a point reaches `level` in white noise.
inline float ratio_for_level(float level, int64_t samples)
{
    // A match between two shifts that are half a bin apart holds 0.81 of its samples' energy, and
    // may pass without its drift.
    constexpr float max_share = 0.7f;
    return float(samples) * std::min(-std::expm1(-level / float(samples - 1)), max_share);
}

/// Finds the delay of a cell that fits best for the power of its samples.
struct candidate_finder {
    joined_samples samples;
    search_framing framing;
    float min_ratio;

    /// Whether a point of this power could pass, by a few of the samples that lie under the
    /// template at every delay of the cell. Reading them all would be another pass over the stream.
    GPUDSP_HD bool could_pass(float peak, int64_t cell_start) const
    {
        constexpr int groups = 4, in_group = 4;
        const int64_t first = cell_start + framing.cell - 1;
        const int64_t shared = framing.template_length - framing.cell + 1;
        float sum = 0;
        if (shared <= groups * in_group) {
            for (int64_t i = 0; i < shared; i++)
                sum += power(samples[first + i]);
            return peak * float(framing.template_length) > min_ratio * sum;
        }
        GPUDSP_UNROLL
        for (int i = 0; i < groups * in_group; i++)
            sum += power(samples[first + i / in_group * (shared / groups) + i % in_group]);
        // The mean of 16 powers of noise is over twice the true one once in 1400.
        return peak * (2 * groups * in_group) > min_ratio * sum;
    }

    struct best_fit {
        map_point point; ///< 0 if none reaches `min_ratio`
        float mean_power;
    };
    /// `points` are those of `delays` delays, of which the first begins at `cell_start`.
    GPUDSP_HD best_fit search(const uint64_t* points, int64_t delays, int64_t cell_start) const
    {
        const int64_t length = framing.template_length;
        double energy = 0; // a float would keep the rounding of a loud burst that has passed
#pragma unroll 8
        for (int64_t i = 0; i < length - 1; i++)
            energy += power(samples[cell_start + i]);
        best_fit best{{0}, 0};
        float best_ratio = min_ratio;
#pragma unroll 4
        for (int64_t i = 0; i < delays; i++) {
            energy += power(samples[cell_start + i + length - 1]);
            const map_point point{points[i]};
            const float mean_power = float(energy) / float(length);
            if (mean_power > 0 && point.power() > best_ratio * mean_power) {
                best_ratio = point.power() / mean_power;
                best = {point, mean_power};
            }
            energy -= power(samples[cell_start + i]);
        }
        return best;
    }
};

/// The rest is correlated with so many circular shifts of the template to learn its colour.
GPUDSP_HD int shifts_for(int64_t template_length)
{
    return int(minimum<int64_t>(template_length - 1, 64));
}

/// A row of threads takes every `rows`-th candidate, and each of its threads one shift.
struct measure_candidates {
    candidate_list list;
    joined_samples samples;
    const cf32* templates; ///< each with an energy of 1
    const fixed_phase* steps;
    int64_t length, rows;

    GPUDSP_HD void operator()(int64_t index) const
    {
        const int shifts = shifts_for(length), which = int(index % shifts);
        // The golden ratio spreads the shifts evenly, and keeps them off a template's own period.
        const uint64_t fraction = uint32_t(which) * 0x9e3779b9u;
        const int64_t shift =
            1 + (shifts == length - 1 ? which : int64_t(fraction * uint64_t(length - 1) >> 32));
        for (int64_t each = index / shifts; each < *list.count; each += rows)
            measure(list.candidates[each], shift, which == 0);
    }

    GPUDSP_HD void measure(match_candidate& one, int64_t shift, bool is_first) const
    {
        const cf32* pattern = templates + one.pattern * length;
        const fixed_phase step = steps[one.point.doppler()];
        cf64 along{}, shifted{}, overlap{};
        cf64 along_ramp{};
        double energy = 0, own_energy = 0, own_moment = 0, own_second_moment = 0;
#pragma unroll 4
        for (int64_t i = 0; i < length; i++) {
            const cf64 sample = precision_cast<double>(samples[one.first + i] *
                                                       phasor(half_turns_of(step * uint64_t(i))));
            const cf64 own = precision_cast<double>(pattern[i]);
            const cf64 other = conjugate(precision_cast<double>(
                pattern[i + shift < length ? i + shift : i + shift - length]));
            const cf64 product = sample * conjugate(own);
            const auto place = double(i);
            along = along + product;
            along_ramp = along_ramp + place * product;
            shifted = multiply_add(sample, other, shifted);
            overlap = multiply_add(own, other, overlap);
            energy += power(sample);
            own_energy += power(own);
            own_moment += place * power(own);
            own_second_moment += place * place * power(own);
        }
        const auto added = float(power(shifted - along * overlap));
#ifdef __CUDA_ARCH__
        atomicAdd(&one.shifted_power, added);
#else
        one.shifted_power += added;
#endif
        if (is_first) {
            const double match = power(along) / own_energy;
            one.match = float(match);
            one.rest = float(maximum(energy - match, match / max_match_over_rest));
            const double middle = own_moment / own_energy;
            const double spread = own_second_moment - middle * own_moment;
            // A template with nearly all its energy in one sample shows no drift.
            constexpr double min_spread = 0.01;
            one.drift =
                spread > min_spread ? float(power(along_ramp - middle * along) / spread) : 0;
        }
    }
};

/// A candidate replaces its cell's peak if it has the higher level.
struct judge_candidates {
    candidate_list list;
    cell_peak* peaks;
    int64_t length, rows;
    float threshold;

    GPUDSP_HD void operator()(int64_t row) const
    {
        for (int64_t each = row; each < *list.count; each += rows) {
            const match_candidate one = list.candidates[each];
            if (!(one.rest > 0))
                continue;
            const float own_colour =
                one.shifted_power / float(shifts_for(length)) / (one.rest / float(length - 1));
            const float samples =
                float(length) / maximum(maximum(own_colour, one.frame_colour), 1.f);
            const float level = maximum(local_level(one.match, one.rest, samples - 1),
                                        local_level(one.match, one.rest - one.drift, samples - 2));
            if (level >= threshold && level > peaks[one.cell].level)
                peaks[one.cell] = {one.point, level};
        }
    }
};

} // namespace gr::gpudsp
