#pragma once

#include <gnuradio/gpudsp/op.h>

namespace gr::gpudsp {

/// Conjugates complex samples where they lie, which turns a lower sideband into an upper one.
void enqueue_sideband_swap(queue& on, const sample_type& type, void* samples, int64_t count);

} // namespace gr::gpudsp
