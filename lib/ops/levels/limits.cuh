#pragma once

// Blocks that hold each sample against a low and a high limit.

#include "core/scan.cuh"
#include "ops/elementwise/maps.cuh"

namespace gr::gpudsp {
namespace maths {

/// Half the difference of the distances from the limits. A comparison would be nearer the truth
/// than stock is, which rounds a tiny sample to the limits' precision and a huge one to their mean.
struct railed {
    float lo, hi;

    GPUDSP_HD float operator()(float x) const
    {
        const float middle = (lo + hi) / 2, reach = hi - middle, offset = x - middle;
        return middle + (fabsf(offset + reach) - fabsf(offset - reach)) / 2;
    }
};

/// A stretch of samples leaves the state at its last decision, or else as it was.
struct hysteresis {
    using state = float;
    using input = float;
    using output = float;
    using map = int; ///< 0, 1 or undecided
    static constexpr map undecided = -1;

    const float* in;
    float lo, hi;

    GPUDSP_HD float load(int64_t index) const { return in[index]; }
    GPUDSP_HD float step(float& level, float x, int64_t /*index*/) const
    {
        // In bits, since the CPU would mispredict a branch on noise.
        constexpr uint32_t bits_of_one = 0x3f800000;
        const uint32_t is_above = x > hi, is_decided = is_above | uint32_t(x < lo);
        const uint32_t kept = eight_bytes::of(level).as<uint32_t>() & (is_decided - 1);
        return level = eight_bytes::of(kept | is_above * bits_of_one).as<float>();
    }
    GPUDSP_HD map identity() const { return undecided; }
    GPUDSP_HD map then(map so_far, float x) const { return x > hi ? 1 : x < lo ? 0 : so_far; }
    GPUDSP_HD map compose(map first, map second) const
    {
        return second == undecided ? first : second;
    }
    GPUDSP_HD float apply(map of, float level) const { return of == undecided ? level : float(of); }
};

} // namespace maths

using rail_op = map_op<maths::railed>;

class threshold_op final : public op {
public:
    threshold_op(const std::string& name, float initial_state, int64_t vlen,
                 const std::string& device)
        : op(stream_shape<float>(name, vlen), device), d_initial_state(initial_state),
          d_scanner(*this, vlen)
    {
        set_state(initial_state);
    }

    void set_state(float state) { d_scanner.fill(state); }
    float state() const { return d_scanner.first_lane(); }

    maths::hysteresis limits{};

private:
    void on_reset() override { set_state(d_initial_state); }
    void process(const op_call& call) override
    {
        limits.in = call.in<float>();
        d_scanner.run(limits, call.out<float>(), call.items);
    }

    float d_initial_state;
    scanner<maths::hysteresis> d_scanner;
};

} // namespace gr::gpudsp
