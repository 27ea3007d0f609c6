#pragma once

#include <gnuradio/gpudsp/op.h>

#include <algorithm>

namespace gr::gpudsp {

/// GNU Radio counts a buffer's items in an int.
constexpr int64_t max_ring_items = int64_t(1) << 30;

/// The bytes of a stock buffer before one of a block's `ports` inputs. `setting` is the block's
/// own, or 0.
int64_t input_buffer_bytes(const device& reader, int ports, int64_t setting);

struct ring_demand {
    int ports;         ///< of the writer
    int64_t setting;   ///< the writer's own, or 0
    bool crosses_bus;  ///< whether any reader is elsewhere
    bool is_fork;      ///< whether the stream, or its writer, has several readers
    double share;      ///< of the bytes a second in the flowgraph's widest stream
    int64_t all_rings; ///< in the flowgraph
    int64_t growth;    ///< from ring_growth(), or 0
};

int64_t ring_bytes(const device& writer, const ring_demand& demand);
/// Likewise, without the room that only makes calls longer.
int64_t min_ring_bytes(const device& writer, const ring_demand& demand);

/// The part of a whole ring that a stream with this `share` gets.
inline double full_rings_in(double share) { return std::min(2 * share, 1.0); }
/// The bytes that each whole ring gains, in a flowgraph small enough to afford it. Both counts are
/// sums of full_rings_in().
int64_t ring_growth(const device& on, double full_rings, double growing_rings);

} // namespace gr::gpudsp
