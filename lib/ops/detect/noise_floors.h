#pragma once

// The noise floor of each bin of a spectrogram, as it moves over time.

#include "core/maths.h"

namespace gr::gpudsp {

/// A floor moves once in so many rows.
constexpr int rows_in_epoch = 4;
/// The first floors come from so many epochs, so that a burst may begin with the stream.
constexpr int learning_epochs = 64;
/// Of a bin that has held nothing but zeros.
constexpr float unknown_floor = 1e-30f;

struct spectrogram {
    const float* power;
    int64_t rows, bins;

    GPUDSP_HD int64_t epochs() const { return divide_up(rows, rows_in_epoch); }
};

/// The mean of noise over an epoch varies by a quarter, so a factor of 4 is no chance.
struct alignas(16) noise_floor {
    static constexpr float far = 4, slowly = 1.f / 128, quickly = 1.f / 8;
    static constexpr int epochs_to_fall = 4;

    float level;
    float recent; ///< the level of a stretch of epochs far above or below it
    int above, below;

    static GPUDSP_HD float drifted(float from, float mean) { return from + slowly * (mean - from); }

    GPUDSP_HD void follow(float mean, int epochs_to_rise)
    {
        const bool is_above = mean > far * level, is_below = mean > 0 && far * mean < level;
        recent = is_above   ? (above ? recent + quickly * (mean - recent) : mean)
                 : is_below ? (below ? maximum(recent, mean) : mean)
                            : recent;
        above = is_above ? above + 1 : 0;
        below = is_below ? below + 1 : 0;
        if (mean > 0 && !is_above && !is_below)
            level = drifted(level, mean);
        if (below == epochs_to_fall ||
            above >= (level == unknown_floor ? learning_epochs : epochs_to_rise)) {
            level = recent;
            above = below = 0;
        }
    }
};

/// The mean of a bin's quiet epochs, which are those near its quietest.
struct first_floor {
    const float* means;
    int64_t epochs, bins;

    GPUDSP_HD float mean_up_to(int64_t bin, float highest) const
    {
        float sum = 0, count = 0;
        for (int64_t epoch = 0; epoch < epochs; epoch++)
            if (const float mean = means[epoch * bins + bin]; mean > 0 && mean <= highest) {
                sum += mean;
                count++;
            }
        return sum / count;
    }
    GPUDSP_HD noise_floor operator()(int64_t bin) const
    {
        float quietest = FLT_MAX;
        int64_t silent = 0;
        for (int64_t epoch = 0; epoch < epochs; epoch++) {
            const float mean = means[epoch * bins + bin];
            quietest = mean > 0 ? minimum(quietest, mean) : quietest;
            silent += mean == 0;
        }
        if (2 * silent > epochs)
            return {unknown_floor};
        constexpr float highest_noise = 2.5f;
        return {mean_up_to(bin, highest_noise * mean_up_to(bin, noise_floor::far * quietest))};
    }
};

/// There is only a thread a bin to follow the floors, so it takes a batch of epochs at a step. The
/// work within the batches is done in parallel, before and after.
struct floor_batches {
    static constexpr int batch = 16;
    /// What a batch does to a floor near which all its epochs lie.
    struct alignas(16) drift {
        float kept, added, lowest, highest;
    };

    float* means; ///< by epoch; 0 where one tells nothing of the noise: in a gap, or at a NaN
    drift* drifts;
    noise_floor* starts; ///< by batch
    int64_t epochs, bins;
    int epochs_to_rise;

    GPUDSP_HD int64_t batches() const { return divide_up(epochs, batch); }

    /// Calls see(place in `means`) before each epoch.
    template <class See>
    GPUDSP_HD void follow(noise_floor& floor, int64_t which, int64_t bin, const See& see) const
    {
        const int64_t first = which * batch * bins + bin, count = epochs - which * batch;
        float loaded[batch];
        GPUDSP_UNROLL
        for (int i = 0; i < batch; i++)
            loaded[i] = i < count ? means[first + i * bins] : 0;
        GPUDSP_UNROLL
        for (int i = 0; i < batch; i++)
            if (i < count) {
                see(first + i * bins);
                floor.follow(loaded[i], epochs_to_rise);
            }
    }
};

struct find_drifts : floor_batches {
    spectrogram cells;
    uint32_t* saw_nan;

    GPUDSP_HD void operator()(int64_t index) const
    {
        const int64_t first = index / bins * batch, bin = index % bins;
        float sums[batch], lowest[batch];
        GPUDSP_UNROLL
        for (int i = 0; i < batch; i++) {
            sums[i] = 0;
            lowest[i] = FLT_MAX;
            GPUDSP_UNROLL
            for (int row = 0; row < rows_in_epoch; row++) {
                const float cell =
                    cells.power[minimum((first + i) * rows_in_epoch + row, cells.rows - 1) * bins +
                                bin];
                sums[i] += cell;
                lowest[i] = minimum(lowest[i], cell);
            }
        }
        drift all{1, 0, FLT_MAX, 0};
        GPUDSP_UNROLL
        for (int i = 0; i < batch; i++)
            if (first + i < epochs) {
                const bool is_number = sums[i] <= FLT_MAX;
                if (!is_number)
                    *saw_nan = 1;
                const float mean =
                    is_number && lowest[i] > unknown_floor ? sums[i] / rows_in_epoch : 0;
                means[(first + i) * bins + bin] = mean;
                all = {noise_floor::drifted(all.kept, 0), noise_floor::drifted(all.added, mean),
                       minimum(all.lowest, mean), maximum(all.highest, mean)};
            }
        drifts[index] = all;
    }
};

struct follow_floors : floor_batches {
    noise_floor* floors;

    GPUDSP_HD void operator()(int64_t bin) const
    {
        noise_floor floor = floors[bin];
        constexpr int ahead = 8; // loads in flight
        drift loaded[ahead];
        for (int64_t which = 0; which < batches(); which++) {
            if (which % ahead == 0) {
                GPUDSP_UNROLL
                for (int i = 0; i < ahead; i++)
                    loaded[i] = drifts[minimum(which + i, batches() - 1) * bins + bin];
            }
            const drift own = loaded[which % ahead];
            starts[which * bins + bin] = floor;
            // Within the batch, the level stays between these.
            const float kept = own.kept * floor.level, moved = 1 - own.kept;
            const float low = minimum(floor.level, kept + moved * own.lowest);
            const float high = maximum(floor.level, kept + moved * own.highest);
            if (own.highest <= noise_floor::far * low && noise_floor::far * own.lowest >= high)
                floor = {kept + own.added};
            else
                follow(floor, which, bin, [](int64_t /*place*/) {});
        }
        floors[bin] = floor;
    }
};

/// Finds the level of the floor that holds in each epoch.
struct find_levels : floor_batches {
    float* levels;

    GPUDSP_HD void operator()(int64_t index) const
    {
        noise_floor floor = starts[index];
        follow(floor, index / bins, index % bins,
               [&](int64_t place) { levels[place] = floor.level; });
    }
};

} // namespace gr::gpudsp
