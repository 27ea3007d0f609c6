#pragma once

#include "ops/transforms/twiddle.h"

namespace gr::gpudsp {

/// As a twiddle_job says, with a matrix for each place in the frame. Each of the job's rows has
/// `channels` x `frame` weights, which lie as an item's samples do.
template <class T>
void enqueue_place_matrices(const op& owner, const twiddle_job<T>& job);

} // namespace gr::gpudsp
