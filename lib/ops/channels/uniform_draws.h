#pragma once

#include <cstdint>

namespace gr::gpudsp {

/// What std::mt19937 and std::uniform_real_distribution<double> draw, to 32 bits, a batch at a
/// time. A draw takes two of the twister's words, and these are its high ones.
class alignas(64) uniform_draws {
public:
    static constexpr int batch = 1024;

    explicit uniform_draws(uint32_t seed);

    void draw_batch();
    const uint32_t* values() const { return d_values; }

private:
    static constexpr int state_pairs = 312;

    void twist_and_temper();

    uint32_t d_values[batch] = {};
    /// The state, and then the batch that follows it. Apart, the words need no shuffles in vectors.
    uint32_t d_low[state_pairs + batch] = {}, d_high[state_pairs + batch] = {};
};

} // namespace gr::gpudsp
