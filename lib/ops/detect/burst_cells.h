#pragma once

// From a spectrogram and its noise floors to the runs of cells that stand above them.

#include "ops/detect/loud_run.h"
#include "ops/detect/noise_floors.h"

#include <gnuradio/gpudsp/generate.h>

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
    /// Noise passes `wide_part` of the threshold over nine bins as seldom as all of it in one.
    /// Under `min_part` of it, which is nearly all noise, a cell's neighbours are not even read.
    static constexpr float wide_part = 0.4f, min_part = 0.25f;
    static constexpr int wide_reach = 4;
    /// Cutting off a strong signal's skirts, 30 dB down as the window's side lobes are, keeps them
    /// from joining it to its neighbours.
    static constexpr float skirt = 1e-3f;
    static constexpr int skirt_reach = 12;
    float threshold;
    int side; ///< on which real samples are searched: 1 above 0 Hz, -1 below; 0 for complex ones

    GPUDSP_HD bool may_be(float power, float floor) const
    {
        return power > min_part * threshold * floor && power <= FLT_MAX;
    }
    /// Of a cell that may_be() loud.
    GPUDSP_HD uint8_t decide(int64_t row, int64_t bin) const
    {
        const float *power = power_in(row), *floor = floors_in(row);
        if (is_mirror_image(power, bin))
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
        // A steady carrier is part of the floor, and hides nothing.
        const auto excess = [&](int by) {
            return power[near(by)] - noise_floor::far * floor[near(by)];
        };
        float left = 0, right = 0;
        for (int by = 1; by <= skirt_reach; by++) {
            left = maximum(left, excess(-by));
            right = maximum(right, excess(by));
        }
        const float higher = maximum(left, right), lower = minimum(left, right);
        const bool is_valley = power[bin] * deep_valley::to_higher < higher &&
                               power[bin] * deep_valley::to_lower < lower;
        return !is_valley && power[bin] > skirt * higher;
    }

    /// A stream that began real may turn complex, so the image must match too.
    GPUDSP_HD bool is_mirror_image(const float* power, int64_t bin) const
    {
        return side * (bin - cells.bins / 2) < 0 &&
               power[bin] < 2 * power[bin > 0 ? cells.bins - bin : 0];
    }
};

/// A byte for each of a few neighbouring cells, whose loads all go out before the first branch.
struct loud_cells {
    static constexpr int together = 4;
    is_loud cell;
    detail::divider groups; ///< in a row
    uint32_t* loud;

    GPUDSP_HD void operator()(int64_t index) const
    {
        const int64_t row = groups.quotient(index), first = (index - row * groups.by()) * together;
        uint32_t candidates = 0, bytes = 0;
        GPUDSP_UNROLL
        for (int i = 0; i < together; i++)
            candidates |=
                uint32_t(cell.may_be(cell.power_in(row)[first + i], cell.floors_in(row)[first + i]))
                << i;
        for (int i = 0; candidates >> i; i++)
            if (candidates >> i & 1)
                bytes |= uint32_t(cell.decide(row, first + i)) << 8 * i;
        loud[index] = bytes;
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
                const float excess = maximum(power[bin] - floor[bin], min_excess * power[bin]);
                const auto place = float(run.bins);
                run.power += excess;
                run.moment += excess * place;
                run.second_moment += excess * place * place;
                run.noise += floor[bin];
                run.peak_place = excess > run.peak ? run.bins : run.peak_place;
                run.peak = maximum(run.peak, excess);
            }
            if (run.bins > 0) {
                run.before = power[maximum(run.first_bin - 1, 0)];
                append(run);
            }
        }
    }

    /// With a low threshold, a cell under its floor can be loud among its neighbours.
    static constexpr float min_excess = 0.1f;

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
