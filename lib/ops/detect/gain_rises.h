#pragma once

// Finds where a receiver's gain rises: the whole band becomes louder, evenly, and stays so.

#include "ops/detect/spectrogram.h"

namespace gr::gpudsp {

/// A rise lasts at least this long. A shorter one is a burst as wide as the band.
constexpr int epochs_ahead = 16;
/// A rise is measured against the quietest stretch this far back, so it may be a ramp.
constexpr int epochs_behind = 64;
/// A floor falls after this many epochs far below it. No shorter dip ends in a rise.
constexpr int epochs_to_fall = 8;

/// The noise at a few places across the band, in a ring of epochs. 0 is unknown.
struct probe_levels {
    static constexpr int probes = 16, bins_in_probe = 8;
    float* ring;
    int64_t mask;

    GPUDSP_HD float& at(int64_t epoch, int64_t probe) const
    {
        return ring[(epoch & mask) * probes + probe];
    }
};

/// The outermost probes lie at the band's edges, which even a wide signal leaves quiet.
struct measure_probes {
    spectrogram cells;
    int64_t first_epoch; ///< of `cells`, in the stream
    probe_levels levels;

    GPUDSP_HD void operator()(int64_t index) const
    {
        constexpr int probes = probe_levels::probes, width = probe_levels::bins_in_probe;
        // The lowest row of noise is 0.75 of the mean. So this limit seldom touches noise, and it
        // keeps a train of wide pulses from looking like a rise.
        constexpr float over_lowest_row = 1.5f;
        const int64_t epoch = index / probes;
        const int probe = int(index % probes);
        const int first_bin = probe * (int(cells.bins) - width) / (probes - 1);
        float sum = 0, lowest = FLT_MAX;
        GPUDSP_UNROLL
        for (int i = 0; i < rows_in_epoch; i++) {
            const int64_t row = epoch * rows_in_epoch + i;
            float in_row = 0;
            GPUDSP_UNROLL
            for (int bin = 0; bin < width; bin++)
                in_row += cells.power[row * cells.bins + first_bin + bin];
            sum += in_row;
            lowest = minimum(lowest, in_row > width * cells.silence_in(row) ? in_row : 0);
        }
        levels.at(first_epoch + epoch, probe) =
            sum <= FLT_MAX ? minimum(sum / rows_in_epoch, over_lowest_row * lowest) : 0;
    }
};

/// What the band as a whole does in an epoch.
struct band_state {
    float max_rise;    ///< the largest factor by which floors may rise, which is usually 0
    float usual_level; ///< of a bin: the median over the probes
};

/// A probe's lowest level ahead, over its highest in the quietest stretch behind. Steady noise
/// gives about 0.7.
struct probe_ratio {
    probe_levels levels;
    int64_t first_epoch; ///< in the stream

    GPUDSP_HD float operator()(int64_t index, int64_t probe) const
    {
        const int64_t epoch = first_epoch + index;
        constexpr int half = epochs_to_fall / 2;
        float ahead = FLT_MAX, behind = FLT_MAX, later_half = FLT_MAX;
        GPUDSP_UNROLL
        for (int i = 1; i <= epochs_ahead; i++)
            ahead = minimum(ahead, levels.at(epoch + i, probe));
        GPUDSP_UNROLL
        for (int back = 0; back < epochs_behind; back += half) {
            float highest = 0;
            GPUDSP_UNROLL
            for (int i = 1; i <= half; i++) {
                const float level = levels.at(maximum<int64_t>(epoch - back - i, 0), probe);
                highest = maximum(highest, level > 0 ? level : FLT_MAX);
            }
            behind = minimum(behind, maximum(highest, later_half));
            later_half = highest;
        }
        return ahead / behind;
    }
};

struct keep_probe_ratio {
    probe_ratio ratio;
    float* ratios;

    GPUDSP_HD void operator()(int64_t at) const
    {
        ratios[at] = ratio(at / probe_levels::probes, at % probe_levels::probes);
    }
};

struct find_band_states : probe_ratio {
    /// A GPU finds them all beforehand, side by side. Null on the CPU, which needs few of them.
    const float* known_ratios;
    int64_t known_epochs; ///< in the stream
    band_state* states;
    uint32_t* saw_rise;

    GPUDSP_HD float max_factor(int64_t index) const
    {
        // Steady noise passes this ratio at one probe in 20, and a rise of 2.5 dB at nearly all.
        constexpr float min_ratio = 0.95f;
        // The skirts of a strong signal also lift the whole band, but far more near the signal.
        constexpr float uneven = 8;
        constexpr int max_uneven_probes = 2;
        // The second lowest ratio is about 0.6 of the true rise, and bins differ.
        constexpr float margin = 4;
        constexpr int probes = probe_levels::probes;

        if (first_epoch + index + epochs_ahead >= known_epochs)
            return 0;
        float ratios[probes], lowest = FLT_MAX, second = FLT_MAX;
        for (int probe = 0; probe < probes; probe++) {
            ratios[probe] = known_ratios ? known_ratios[index * probes + probe]
                                         : probe_ratio::operator()(index, probe);
            second = minimum(second, maximum(lowest, ratios[probe]));
            lowest = minimum(lowest, ratios[probe]);
            if (second < min_ratio)
                return 0;
        }
        int uneven_probes = 0;
        for (const float each : ratios)
            uneven_probes += each > uneven * second;
        return uneven_probes <= max_uneven_probes ? margin * second : 0;
    }

    GPUDSP_HD float usual_level(int64_t epoch) const
    {
        constexpr int probes = probe_levels::probes;
        if (epoch >= known_epochs)
            return 0;
        float all[probes], median = 0;
        GPUDSP_UNROLL
        for (int probe = 0; probe < probes; probe++)
            all[probe] = levels.at(epoch, probe);
        GPUDSP_UNROLL
        for (const float each : all) {
            int lower = 0;
            GPUDSP_UNROLL
            for (const float other : all)
                lower += other < each;
            median = lower < probes / 2 ? maximum(median, each) : median;
        }
        return median / probe_levels::bins_in_probe;
    }

    GPUDSP_HD void operator()(int64_t index) const
    {
        const band_state state{max_factor(index), usual_level(first_epoch + index)};
        states[index] = state;
        if (state.max_rise > 0)
            *saw_rise = 1;
    }
};

} // namespace gr::gpudsp
