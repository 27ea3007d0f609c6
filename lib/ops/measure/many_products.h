#pragma once

#include "core/support.h"
#include "core/window_split.h"

namespace gr::gpudsp {

constexpr int max_correlated_inputs = 64;

/// The sums of x_i * conj(x_j) for i <= j, over each piece of `cut`, in single precision.
struct many_products_job {
    const cf32* inputs[max_correlated_inputs];
    int input_count;
    int64_t channels;
    window_split cut;
    cf32* partials; ///< by piece, pair and channel

    GPUDSP_HD void store(int64_t piece, int i, int j, int64_t channel, cf32 sum) const
    {
        const int pairs = input_count * (input_count + 1) / 2,
                  pair = i * input_count - i * (i + 1) / 2 + j;
        partials[(piece * pairs + pair) * channels + channel] = {sum.re, i == j ? 0 : sum.im};
    }
};

void enqueue_many_products(const op& owner, const many_products_job& job);

} // namespace gr::gpudsp
