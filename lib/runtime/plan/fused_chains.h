#pragma once

#include "fusion/map_chain.h"
#include "runtime/plan/topology.h"

namespace gr::gpudsp {

/// A block, and the element-wise blocks after it whose work it does. Their streams are one stretch
/// of memory, which holds the last one's samples.
struct fused_chain {
    struct link {
        const topology::stream* stream;
        int64_t samples_in_item;
    };

    std::vector<link> links; ///< from the first block's output to the last one's
    std::vector<op*> absorbed;
    int64_t sample_bytes; ///< of the last stream
};

bool may_fuse(const topology::node& any);

/// After a lock, a demodulator drops its first output, so it needs memory of its own.
std::vector<fused_chain> find_fused_chains(const topology& graph, bool follows_unlock);

/// Has the chain's first block do the work of the others.
void fuse(const fused_chain& chain);

/// The functions of `absorbed`, with their present parameters. It holds each op in turn.
map_chain maps_of(const std::vector<op*>& absorbed);

/// Makes the op do its own work, and no other's. It must be held.
void unfuse(op& any);

} // namespace gr::gpudsp
