#pragma once

// Follows the noise in each bin of a spectrogram.

#include "ops/detect/gain_rises.h"

namespace gr::gpudsp {

/// 0 where it tells nothing of the noise: in silence, or at a NaN.
struct epoch_mean {
    spectrogram cells;
    uint32_t* saw_nan;

    GPUDSP_HD float operator()(int64_t epoch, int64_t bin) const
    {
        const float mean = cells.mean_in(epoch, bin);
        if (mean <= FLT_MAX)
            return mean;
        *saw_nan = 1;
        return 0;
    }
};

struct noise_floor {
    /// An epoch of noise is 4 times over or under its level less than once in 10^5.
    static constexpr float far = 4;
    /// The weights of a new epoch. The slow one leaves a level a scatter of 2 %.
    static constexpr float slowly = 1.f / 128, quickly = 1.f / 8;

    float level;
    float recent; ///< the level of a stretch of epochs far above or below it
    int above, below;
    float before_fall; ///< the level to which it may return, or 0
    float before_rise; ///< the level from which a rise of the gain counts
    int rising;        ///< for so many epochs

    GPUDSP_HD bool is_near(float mean) const { return mean <= far * level && far * mean >= level; }
    GPUDSP_HD void drift_towards(float mean) { level += slowly * (mean - level); }

    GPUDSP_HD void follow(float mean, int epochs_to_rise)
    {
        const bool is_above = mean > far * level, is_below = mean > 0 && far * mean < level;
        recent = is_above   ? (above ? recent + quickly * (mean - recent) : mean)
                 : is_below ? (below > epochs_to_fall / 2 ? maximum(recent, mean) : mean)
                            : recent;
        above = is_above ? above + 1 : 0;
        below = is_below ? below + 1 : 0;
        if (is_near(mean))
            drift_towards(mean);
        // A floor that has never seen noise takes the first that lasts.
        if (below == epochs_to_fall ||
            above >= (level <= silence ? epochs_behind : epochs_to_rise)) {
            before_fall = is_below ? maximum(before_fall, level) : 0;
            level = recent;
            above = below = 0;
        }
    }

    /// A signal that clips hushes the noise in some bins, and their floors fall. The noise is back
    /// when such a bin has its old level again, and that is no more than is usual in the band.
    GPUDSP_HD void undo_fall(float mean, const band_state* band)
    {
        constexpr float alike = 2.5f; // as an epoch of noise is to its level
        if (mean > far * level && mean < alike * before_fall && alike * mean > before_fall &&
            mean < far * band->usual_level) {
            level = before_fall;
            before_fall = 0;
        }
    }

    /// The limit keeps a signal that spans the rise from becoming the floor.
    GPUDSP_HD void rise_to(float noise_ahead, float max_factor)
    {
        if (rising++ % epochs_behind == 0)
            before_rise = level;
        level = maximum(level, minimum(noise_ahead, max_factor * before_rise));
    }
};

/// Finds the level of the floor that holds in each epoch.
struct follow_floors {
    static constexpr int batch = 32; // of loads in flight: there is only a thread a bin
    spectrogram cells;               ///< with the rows ahead
    const float* means;
    const band_state* band;
    const uint32_t* saw_rise;
    float* levels;
    noise_floor* floors;
    int64_t epochs;
    int epochs_to_rise;

    GPUDSP_HD void operator()(int64_t bin) const
    {
        noise_floor floor = floors[bin];
        if (*saw_rise)
            follow_through_rises(floor, bin);
        else
            follow_in_batches(floor, bin);
        floors[bin] = floor;
    }

    GPUDSP_HD void follow_through_rises(noise_floor& floor, int64_t bin) const
    {
        for (int64_t epoch = 0; epoch < epochs; epoch++) {
            if (band[epoch].max_rise > 0)
                floor.rise_to(noise_after(epoch, bin), band[epoch].max_rise);
            else
                floor.rising = 0;
            step(floor, means[epoch * cells.bins + bin], epoch, epoch * cells.bins + bin);
        }
    }

    GPUDSP_HD void step(noise_floor& floor, float mean, int64_t epoch, int64_t cell) const
    {
        floor.undo_fall(mean, band + epoch);
        levels[cell] = floor.level;
        floor.follow(mean, epochs_to_rise);
    }

    GPUDSP_HD float noise_after(int64_t epoch, int64_t bin) const
    {
        float ahead[epochs_ahead];
        for (int i = 0; i < epochs_ahead; i++)
            ahead[i] = cells.mean_in(epoch + 1 + i, bin);
        return quiet_level(ahead, epochs_ahead);
    }

    GPUDSP_HD void follow_in_batches(noise_floor& floor, int64_t bin) const
    {
        const int64_t bins = cells.bins;
        floor.rising = 0;
        for (int64_t first = 0; first < epochs; first += batch) {
            const int64_t at = first * bins + bin, count = minimum<int64_t>(epochs - first, batch);
            float loaded[batch];
            GPUDSP_UNROLL
            for (int i = 0; i < batch; i++)
                loaded[i] = i < count ? means[at + i * bins] : 0;
            if (count == batch && drifts(floor, loaded, at))
                continue;
            GPUDSP_UNROLL
            for (int i = 0; i < batch; i++)
                if (i < count)
                    step(floor, loaded[i], first + i, at + i * bins);
        }
    }

    /// The usual batch, which is all noise, in few instructions. Returns false for any other.
    GPUDSP_HD bool drifts(noise_floor& floor, const float (&loaded)[batch], int64_t first) const
    {
        noise_floor moved{floor.level, 0, 0, 0, floor.before_fall};
        bool is_noise = true;
        GPUDSP_UNROLL
        for (int i = 0; i < batch; i++) {
            levels[first + i * cells.bins] = moved.level;
            is_noise &= moved.is_near(loaded[i]);
            moved.drift_towards(loaded[i]);
        }
        floor = is_noise ? moved : floor;
        return is_noise;
    }
};

} // namespace gr::gpudsp
