#pragma once

#include "fusion/fusion.h"

namespace gr::gpudsp {

/// What an op needs to do the work of a quadrature demodulator that it has absorbed.
class fused_demodulator {
public:
    /// A call's kernel has demodulated each stretch of `items`, but for its first item. In those
    /// that are marked, if any are, it has left all samples instead.
    struct stretches {
        int64_t items = 1;
        const uint32_t* marks = nullptr;
    };

    explicit fused_demodulator(const op& owner) : d_owner(owner) {}

    /// `absorbed` begins with the demodulator.
    demodulation begin(const op_call& call, const map_chain& absorbed);
    const map_chain& later_maps() const { return d_later_maps; }
    /// Demodulates what is left. Unless the call's outputs are `kept`, the next call does not see
    /// them.
    void finish(const op_call& call, stretches done, bool kept);

private:
    const op& d_owner;
    demodulation d_demodulation{};
    map_chain d_later_maps;
    int64_t d_lanes = 0;
    device_array<cf32> d_samples, d_last_item, d_next_last_item;
};

} // namespace gr::gpudsp
