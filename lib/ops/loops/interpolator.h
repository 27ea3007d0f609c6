#pragma once

// The value and the slope of a signal between its samples.

#include "core/mirrored.h"
#include "ops/loops/filter_arms.h"
#include "ops/loops/lane_warp.cuh"

namespace gr::gpudsp {

/// A complex sample's tap stands twice, so that a product is that of two arrays of floats.
struct alignas(32) tap_group {
    static constexpr int size = 8;
    float taps[size];
};

template <class S>
struct interpolator {
    static constexpr int in_group = tap_group::size * sizeof(float) / sizeof(S);

    struct reading {
        S value, slope;
    };

    const tap_group *values, *slopes; ///< by arm
    int groups, arms;

    /// The samples that an output reads.
    GPUDSP_HD int length() const { return groups * in_group; }
    GPUDSP_HD S value(const S* in, int64_t stride, int arm) const
    {
        return products<false>(values, in, stride, arm).value;
    }
    GPUDSP_HD S slope(const S* in, int64_t stride, int arm) const
    {
        return products<false>(slopes, in, stride, arm).value;
    }
    /// Loads each sample once.
    GPUDSP_HD reading value_and_slope(const S* in, int64_t stride, int arm) const
    {
        return products<true>(values, in, stride, arm);
    }

private:
#ifdef __CUDA_ARCH__
    /// Every thread of a lane's warp calls it, and gets the result.
    template <bool WithSlope>
    __device__ reading products_in_warp(const tap_group* table, const S* in, int64_t stride,
                                        int arm) const
    {
        constexpr int few = 8, copies = tap_group::size / in_group;
        const bool is_short = length() <= few;
        const float *taps = table[arm * groups].taps, *slope_taps = slopes[arm * groups].taps;
        reading sums{};
#pragma unroll 1
        for (int tap = place_in_warp() % (is_short ? few : warp); tap < length(); tap += warp) {
            sums.value = sums.value + taps[tap * copies] * in[tap * stride];
            if constexpr (WithSlope)
                sums.slope = sums.slope + slope_taps[tap * copies] * in[tap * stride];
        }
        GPUDSP_UNROLL
        for (int distance = 1; distance < warp; distance *= 2) {
            if (distance == few && is_short)
                break;
            sums.value = sums.value + shuffled(sums.value, place_in_warp() ^ distance);
            if constexpr (WithSlope)
                sums.slope = sums.slope + shuffled(sums.slope, place_in_warp() ^ distance);
        }
        // From one thread, so that the compiler sees that all have the same.
        return {shuffled(sums.value, 0), WithSlope ? shuffled(sums.slope, 0) : S{}};
    }
#endif

    template <bool WithSlope>
    GPUDSP_HD reading products(const tap_group* table, const S* in, int64_t stride, int arm) const
    {
#ifdef __CUDA_ARCH__
        if (stride > 1)
            return products_in_warp<WithSlope>(table, in, stride, arm);
#endif
        float sums[tap_group::size] = {}, slope_sums[tap_group::size] = {};
        const auto add_group = [&](int group, const float* parts) {
            add(sums, table[arm * groups + group], parts);
            if constexpr (WithSlope)
                add(slope_sums, slopes[arm * groups + group], parts);
        };
        for (int group = 0; group < groups; group++) {
#ifdef __CUDA_ARCH__
            stride = 1;
#else
            if (stride == 1) {
                add_group(group, reinterpret_cast<const float*>(in + group * in_group));
                continue;
            }
#endif
            S samples[in_group];
            float parts[tap_group::size];
            GPUDSP_UNROLL
            for (int i = 0; i < in_group; i++)
                samples[i] = in[(group * in_group + i) * stride];
            memcpy(parts, samples, sizeof parts);
            add_group(group, parts);
        }
        return {total_of(sums), total_of(slope_sums)};
    }
    GPUDSP_HD static S total_of(const float* sums)
    {
        const float even = (sums[0] + sums[4]) + (sums[2] + sums[6]);
        const float odd = (sums[1] + sums[5]) + (sums[3] + sums[7]);
        if constexpr (is_complex<S>)
            return {even, odd};
        else
            return even + odd;
    }
    GPUDSP_HD static void add(float* sums, const tap_group& in_table, const float* parts)
    {
#ifdef __CUDA_ARCH__
        const tap_group group = in_table; // a copy loads in two vectors
#else
        const tap_group& group = in_table;
#endif
        GPUDSP_VECTOR_LOOP
        for (int i = 0; i < tap_group::size; i++)
            sums[i] += group.taps[i] * parts[i];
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
