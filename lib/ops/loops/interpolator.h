#pragma once

// The value and the slope of a signal between its samples.

#include "core/mirrored.h"
#include "ops/loops/filter_arms.h"
#include "ops/loops/lane_warp.cuh"

#ifdef __CUDA_ARCH__
#include "core/warp_sum.h"
#endif

namespace gr::gpudsp {

/// A complex sample's tap stands twice, so that a product is that of two arrays of floats.
struct alignas(32) tap_group {
    static constexpr int size = 8;
    float taps[size];
};

template <class S>
struct interpolator {
    static constexpr int in_group = tap_group::size * sizeof(float) / sizeof(S);
    /// Stock's interpolators have 8 taps, unless they are also the matched filter.
    static constexpr int usual_groups = 8 / in_group;

    struct reading {
        S value, slope;
    };

    const tap_group *values, *slopes; ///< by arm
    int groups, arms;

    /// The samples that an output reads.
    GPUDSP_HD int length() const { return groups * in_group; }
    /// With `InWarp`, every thread of a warp calls it alike, and they share out a long filter.
    template <bool InWarp>
    GPUDSP_HD S value(const S* in, int arm) const
    {
        return products<InWarp, false>(values, in, arm).value;
    }
    template <bool InWarp>
    GPUDSP_HD S slope(const S* in, int arm) const
    {
        return products<InWarp, false>(slopes, in, arm).value;
    }
    /// Loads each sample once.
    template <bool InWarp>
    GPUDSP_HD reading value_and_slope(const S* in, int arm) const
    {
        return products<InWarp, true>(values, in, arm);
    }

private:
#ifdef __CUDA_ARCH__
    using partial_sums = float[tap_group::size];
#else // GCC would keep an array in memory
    using partial_sums = float __attribute__((vector_size(sizeof(tap_group))));
#endif

    template <bool InWarp, bool WithSlope>
    GPUDSP_HD reading products(const tap_group* table, const S* in, int arm) const
    {
        const tap_group *taps = table + arm * groups, *slope_taps = slopes + arm * groups;
#ifdef __CUDA_ARCH__
        if (groups == usual_groups)
            return products_alone<WithSlope>(taps, slope_taps, usual_groups, in);
        if constexpr (InWarp)
            return products_in_warp<WithSlope>(taps->taps, slope_taps->taps, in);
#endif
        return products_alone<WithSlope>(taps, slope_taps, groups, in);
    }

#ifdef __CUDA_ARCH__
    template <bool WithSlope>
    __device__ reading products_in_warp(const float* taps, const float* slope_taps,
                                        const S* in) const
    {
        // Two at a time, so that their loads overlap.
        constexpr int copies = tap_group::size / in_group, together = 2;
        reading sums{};
#pragma unroll 1
        for (int first = 0; first < length(); first += together * warp) {
            GPUDSP_UNROLL
            for (int i = 0; i < together; i++) {
                const int tap = first + i * warp + place_in_warp();
                const int within = minimum(tap, length() - 1);
                const S loaded = in[within], sample = tap == within ? loaded : S{};
                sums.value = sums.value + taps[within * copies] * sample;
                if constexpr (WithSlope)
                    sums.slope = sums.slope + slope_taps[within * copies] * sample;
            }
        }
        // From one thread, so that the compiler sees that all have the same.
        return {shuffled(warp_sum(sums.value), 0),
                WithSlope ? shuffled(warp_sum(sums.slope), 0) : S{}};
    }
#endif

    template <bool WithSlope>
    GPUDSP_HD static reading products_alone(const tap_group* taps, const tap_group* slope_taps,
                                            int count, const S* in)
    {
        partial_sums sums{}, slope_sums{};
        for (int group = 0; group < count; group++) {
            add(sums, taps[group], in + group * in_group);
            if constexpr (WithSlope)
                add(slope_sums, slope_taps[group], in + group * in_group);
        }
        return {total_of(sums), total_of(slope_sums)};
    }
    GPUDSP_HD static S total_of(const partial_sums& sums)
    {
        const float even = (sums[0] + sums[4]) + (sums[2] + sums[6]);
        const float odd = (sums[1] + sums[5]) + (sums[3] + sums[7]);
        if constexpr (is_complex<S>)
            return {even, odd};
        else
            return even + odd;
    }
    GPUDSP_HD static void add(partial_sums& sums, const tap_group& in_table, const S* in)
    {
        partial_sums parts;
#ifdef __CUDA_ARCH__
        // Copies load in vectors.
        const tap_group group = in_table;
        S samples[in_group];
        GPUDSP_UNROLL
        for (int i = 0; i < in_group; i++)
            samples[i] = in[i];
        memcpy(parts, samples, sizeof parts);
        GPUDSP_UNROLL
        for (int i = 0; i < tap_group::size; i++)
            sums[i] += group.taps[i] * parts[i];
#else
        partial_sums taps;
        memcpy(&taps, &in_table, sizeof taps);
        memcpy(&parts, in, sizeof parts);
        sums += taps * parts;
#endif
    }
};

template <class S>
class device_interpolator {
public:
    void assign(const op& owner, const filter_arms& arms)
    {
        d_taps = int(arms.values[0].size());
        d_rows = int(arms.values.size());
        d_values.assign(owner, grouped(arms.values));
        d_slopes.assign(owner, grouped(arms.slopes));
    }
    int taps() const { return d_taps; }
    interpolator<S> get(bool on_host) const
    {
        return {d_values.get(on_host), d_slopes.get(on_host), groups(), d_rows};
    }

private:
    static constexpr int in_group = interpolator<S>::in_group, copies = tap_group::size / in_group;

    int groups() const { return int(divide_up(d_taps, in_group)); }
    std::vector<tap_group> grouped(const tap_rows& rows) const
    {
        std::vector<tap_group> all(rows.size() * groups());
        for (size_t row = 0; row < rows.size(); row++)
            for (int tap = 0; tap < d_taps; tap++)
                std::fill_n(all[row * groups() + tap / in_group].taps + tap % in_group * copies,
                            copies, rows[row][tap]);
        return all;
    }

    int d_taps = 0, d_rows = 0;
    mirrored<tap_group> d_values, d_slopes;
};

} // namespace gr::gpudsp
