#pragma once

#include "core/stream_view.h"
#include "fusion/map_chain.h"

namespace gr::gpudsp {

/// Overlap-save in each lane: each block gives its last `hop` samples, decimated.
template <class S>
struct convolution_job {
    stream_view<S> in;
    void* out;
    int64_t items, outputs;
    int64_t start; ///< the newest sample of the first output
    int hop, decimation, lanes;
    fixed_phase phase, step; ///< by which the outputs are turned
    map_chain maps;
    /// In one pass, blocks that begin within the call may be read from here.
    unmapped_input unmapped;
    demodulation demodulated; ///< likewise in one pass alone
    float* energies;          ///< unless null, each transform adds that of its inputs

    cf32* response;
    bool finds_response; ///< by transforming it in place, and nothing else
    const cf32* roots;
    int resident_transforms;
    int64_t first_transform; ///< of this launch
};

/// The middle one of a long block's three passes.
struct row_convolution_job {
    cf32 *matrices, *response;
    bool finds_response; ///< of the one matrix, and nothing else
    const cf32* roots;
    float* energies; ///< as in convolution_job, by matrix
};

} // namespace gr::gpudsp
