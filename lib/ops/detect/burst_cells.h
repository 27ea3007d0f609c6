#pragma once

// From a spectrogram to the runs of cells that stand above their bins' noise floors.

#include "core/maths.h"
#include "ops/detect/burst_tracker.h"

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

/// 0 where it tells nothing of the noise: in a gap of zeros, or at a NaN.
struct epoch_mean {
    spectrogram cells;
    uint32_t* saw_nan;

    GPUDSP_HD float operator()(int64_t epoch, int64_t bin) const
    {
        float sum = 0, lowest = FLT_MAX;
        GPUDSP_UNROLL
        for (int i = 0; i < rows_in_epoch; i++) {
            const int64_t row = minimum(epoch * rows_in_epoch + i, cells.rows - 1);
            const float cell = cells.power[row * cells.bins + bin];
            sum += cell;
            lowest = minimum(lowest, cell);
        }
        if (!(sum <= FLT_MAX))
            *saw_nan = 1;
        return lowest > unknown_floor && sum <= FLT_MAX ? sum / rows_in_epoch : 0;
    }
};

/// The mean of noise over an epoch varies by a quarter, so a factor of 4 is no chance.
struct noise_floor {
    static constexpr float far = 4, slowly = 1.f / 128, quickly = 1.f / 8;
    static constexpr int epochs_to_fall = 4;

    float level;
    float recent; ///< the level of a stretch of epochs far above or below it
    int above, below;

    GPUDSP_HD bool is_near(float mean) const { return mean <= far * level && far * mean >= level; }
    GPUDSP_HD void drift_towards(float mean) { level += slowly * (mean - level); }

    GPUDSP_HD void follow(float mean, int epochs_to_rise)
    {
        const bool is_above = mean > far * level, is_below = mean > 0 && far * mean < level;
        recent = is_above   ? (above ? recent + quickly * (mean - recent) : mean)
                 : is_below ? (below ? maximum(recent, mean) : mean)
                            : recent;
        above = is_above ? above + 1 : 0;
        below = is_below ? below + 1 : 0;
        if (is_near(mean))
            drift_towards(mean);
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

/// Finds the level of the floor that holds in each epoch.
struct follow_floors {
    static constexpr int batch = 32; // of loads in flight: there is only a thread a bin
    const float* means;
    float* levels;
    noise_floor* floors;
    int64_t epochs, bins;
    int epochs_to_rise;

    GPUDSP_HD void operator()(int64_t bin) const
    {
        noise_floor floor = floors[bin];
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
                if (i < count) {
                    levels[at + i * bins] = floor.level;
                    floor.follow(loaded[i], epochs_to_rise);
                }
        }
        floors[bin] = floor;
    }

    /// The usual batch, which is all noise, in few instructions. Returns false for any other.
    GPUDSP_HD bool drifts(noise_floor& floor, const float (&loaded)[batch], int64_t first) const
    {
        noise_floor moved{floor.level};
        bool is_noise = true;
        GPUDSP_UNROLL
        for (int i = 0; i < batch; i++) {
            levels[first + i * bins] = moved.level;
            is_noise &= moved.is_near(loaded[i]);
            moved.drift_towards(loaded[i]);
        }
        floor = is_noise ? moved : floor;
        return is_noise;
    }
};

struct cells_over_floors {
    spectrogram cells;
    const float* floors; ///< by epoch

    GPUDSP_HD const float* power_in(int64_t row) const { return cells.power + row * cells.bins; }
    GPUDSP_HD const float* floors_in(int64_t row) const
    {
        return floors + (uint64_t(row) / rows_in_epoch) * cells.bins;
    }
};

struct is_loud : cells_over_floors {
    /// Noise passes this part of the threshold over nine bins as seldom as all of it in one.
    static constexpr float wide_part = 0.4f, min_part = 0.25f;
    static constexpr int wide_reach = 4;
    /// Cutting off a strong signal's skirts keeps them from joining it to its neighbours.
    static constexpr float skirt = 1e-3f;
    static constexpr int skirt_reach = 12;
    float threshold;

    GPUDSP_HD uint8_t operator()(int64_t row, int64_t bin) const
    {
        const float *power = power_in(row), *floor = floors_in(row);
        if (!(power[bin] > min_part * threshold * floor[bin] && power[bin] <= FLT_MAX))
            return 0;
        const auto near = [&](int by) {
            return minimum(maximum<int64_t>(bin + by, 0), cells.bins - 1);
        };
        if (power[bin] <= threshold * floor[bin]) {
            float sum = 0;
            for (int by = -wide_reach; by <= wide_reach; by++)
                if (near(by) == bin + by)
                    sum += minimum(near_quotient(power[bin + by], floor[bin + by]), threshold);
            if (sum <= wide_part * threshold * (2 * wide_reach + 1))
                return 0;
        }
        float loudest = 0; // a steady carrier is part of the floor, and hides nothing
        for (int by = -skirt_reach; by <= skirt_reach; by++)
            loudest = maximum(loudest, power[near(by)] - noise_floor::far * floor[near(by)]);
        return power[bin] > skirt * loudest;
    }
};

/// A thread takes a stretch of a row, and lists its runs. The list's order is not fixed.
struct list_runs : cells_over_floors {
    static constexpr int stretch = 16;
    struct alignas(stretch) flags {
        uint64_t words[2];
    };
    const uint8_t* loud;
    uint32_t* count; ///< goes on beyond `capacity`
    loud_run* runs;
    uint32_t capacity;

    GPUDSP_HD void operator()(int64_t index) const
    {
        if (const flags all = reinterpret_cast<const flags*>(loud)[index];
            !(all.words[0] | all.words[1]))
            return;
        const int64_t row = index * stretch / cells.bins;
        const int first = int(index * stretch - row * cells.bins), end = first + stretch;
        const uint8_t* is_on = loud + row * cells.bins;
        const float *power = power_in(row), *floor = floors_in(row);
        for (int bin = first; bin < end; bin++) {
            loud_run run{int(row), bin};
            for (; bin < end && is_on[bin]; bin++, run.bins++) {
                const float excess = power[bin] - floor[bin], place = float(run.bins);
                run.power += excess;
                run.moment += excess * place;
                run.second_moment += excess * place * place;
                run.noise += floor[bin];
                run.peak = maximum(run.peak, excess);
            }
            if (run.bins > 0)
                append(run);
        }
    }
    GPUDSP_HD void append(const loud_run& run) const
    {
#ifdef __CUDA_ARCH__
        const uint32_t place = atomicAdd(count, 1u);
#else
        const uint32_t place = (*count)++;
#endif
        if (place < capacity)
            runs[place] = run;
    }
};

} // namespace gr::gpudsp
