#pragma once

// From a spectrogram to the runs of cells that stand above their bins' noise floors.

#include "ops/detect/burst_tracker.h"
#include "ops/detect/noise_floors.h"

namespace gr::gpudsp {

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
    static constexpr float wide_part = 0.4f, least_part = 0.25f;
    static constexpr int wide_reach = 4;
    /// Cutting off a strong signal's skirts keeps them from joining it to its neighbours.
    static constexpr float skirt = 1e-3f;
    static constexpr int skirt_reach = 12;
    float threshold;

    GPUDSP_HD uint8_t operator()(int64_t row, int64_t bin) const
    {
        const float *power = power_in(row), *floor = floors_in(row);
        if (!(power[bin] > least_part * threshold * floor[bin] && power[bin] <= FLT_MAX))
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
