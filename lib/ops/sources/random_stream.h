#pragma once

#include "core/support.h"
#include "ops/sources/variates.h"

namespace gr::gpudsp {

/// Stock's random numbers for a seed, enqueued on an op's queue. The generator's state stays on
/// the device, so nothing waits to learn how many draws were rejected.
class random_stream {
public:
    /// A GPU shares each piece of a call among this many threads, at most.
    static constexpr int64_t max_runs = 1 << 16;

    /// `runs` may be lowered for a stream that is seldom used.
    random_stream(const op& owner, stock_compiler compiler, int64_t runs = max_runs);
    ~random_stream();

    void seed(uint64_t seed);
    /// `amplitude` is that of each part of a complex sample.
    void draw(noise_kind kind, float amplitude, float* out, int64_t count);
    void draw(noise_kind kind, float amplitude, cf32* out, int64_t count);
    /// Each sample is one of the pool's, chosen by one draw.
    void pick(const float* pool, int64_t pool_size, float* out, int64_t count);
    void pick(const cf32* pool, int64_t pool_size, cf32* out, int64_t count);
    /// One draw, for which it waits.
    uint64_t next();

private:
    struct acceptance_sums;

    void draw_parts(noise_kind kind, float amplitude, bool swaps_pairs, float* out, int64_t count);
    void draw_gaussians(float amplitude, bool swaps_pairs, float* out, int64_t count);
    template <class Use>
    void for_each_draw(int64_t count, const Use& use);
    const xoroshiro* starts_of_runs(int64_t runs);

    const op& d_owner;
    stock_compiler d_compiler;
    int64_t d_runs;
    device_array<xoroshiro> d_generator, d_starts;
    device_array<jump_polynomial> d_jumps; ///< to the start of each run
    device_array<float> d_spare;           ///< the second Gaussian of a pair, if it is still unused
    bool d_has_spare = false;
    std::unique_ptr<acceptance_sums> d_sums;
};

} // namespace gr::gpudsp
