#pragma once

#include "base/scalar.h"

namespace gr::gpudsp {

/// A point of a delay-Doppler map, as one number whose order is that of the power.
struct map_point {
    /// A power loses its lowest bits, where a kernel can then keep a shift's place in its group.
    static constexpr int place_bits = 6, doppler_bits = 16, delay_bits = 23;
    static constexpr uint32_t place_mask = (1 << place_bits) - 1;

    uint64_t key;

    static GPUDSP_HD uint32_t bits_of(float power)
    {
#ifdef __CUDA_ARCH__
        return __float_as_uint(power);
#else
        uint32_t bits = 0;
        __builtin_memcpy(&bits, &power, sizeof bits);
        return bits;
#endif
    }
    static GPUDSP_HD float power_of(uint32_t bits)
    {
#ifdef __CUDA_ARCH__
        return __uint_as_float(bits);
#else
        float power = 0;
        __builtin_memcpy(&power, &bits, sizeof power);
        return power;
#endif
    }
    static GPUDSP_HD map_point of(uint32_t power_bits, int doppler, int delay)
    {
        return {(uint64_t(power_bits >> place_bits) << doppler_bits | uint64_t(doppler))
                    << delay_bits |
                uint64_t(delay)};
    }

    GPUDSP_HD float power() const
    {
        return power_of(uint32_t(key >> (doppler_bits + delay_bits)) << place_bits);
    }
    GPUDSP_HD int doppler() const { return int(key >> delay_bits & ((1 << doppler_bits) - 1)); }
    GPUDSP_HD int delay() const { return int(key & ((1 << delay_bits) - 1)); }
};

/// Correlates some frames with every template at some shifts, and keeps each delay's best point.
struct correlation_job {
    const cf32* spectra;   ///< [frame][shift][bin]
    const cf32* templates; ///< [template][bin]
    uint64_t* best;        ///< [frame][template][delay], as keys of map_point
    int frames, template_count, first_doppler, dopplers;

    // For the compiled kernel, in which a team of threads takes a group of shifts.
    int group = 1;
    bool is_only_group = false; ///< so that `best` has nothing to keep
    const cf32* roots = nullptr;

    GPUDSP_HD int groups() const { return int(divide_up(dopplers, group)); }
    GPUDSP_HD int tasks() const { return frames * groups() * template_count; }
};

} // namespace gr::gpudsp
