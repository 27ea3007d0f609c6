#pragma once

// The value and the slope of a signal between its samples.

#include "core/mirrored.h"
#include "ops/loops/filter_arms.h"
#include "ops/loops/loop.h"

namespace gr::gpudsp {

/// A complex sample's tap stands twice, so that a product is that of two arrays of floats.
struct alignas(32) tap_group {
    static constexpr int size = 8;
    float taps[size];
};

template <class S>
struct interpolator {
    static constexpr int in_group = tap_group::size * sizeof(float) / sizeof(S);

    const tap_group *values, *slopes; ///< by arm
    int groups, arms;

    /// The samples that an output reads.
    GPUDSP_HD int length() const { return groups * in_group; }
    GPUDSP_HD S value(const S* in, int64_t stride, int arm) const
    {
        return product(values + arm * groups, in, stride);
    }
    GPUDSP_HD S slope(const S* in, int64_t stride, int arm) const
    {
        return product(slopes + arm * groups, in, stride);
    }

private:
    GPUDSP_HD S product(const tap_group* row, const S* in, int64_t stride) const
    {
        float sums[tap_group::size] = {};
        for (int group = 0; group < groups; group++) {
            const tap_group& taps = row[group];
            S samples[in_group];
            float parts[tap_group::size];
#ifndef __CUDA_ARCH__
            if (stride == 1) {
                add(sums, taps, reinterpret_cast<const float*>(in + group * in_group));
                continue;
            }
#endif
            GPUDSP_UNROLL
            for (int i = 0; i < in_group; i++)
                samples[i] = in[(group * in_group + i) * stride];
            memcpy(parts, samples, sizeof parts);
            add(sums, taps, parts);
        }
        const float even = (sums[0] + sums[4]) + (sums[2] + sums[6]);
        const float odd = (sums[1] + sums[5]) + (sums[3] + sums[7]);
        if constexpr (is_complex<S>)
            return {even, odd};
        else
            return even + odd;
    }
    GPUDSP_HD static void add(float* sums, const tap_group& group, const float* parts)
    {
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
