#pragma once

#include <gnuradio/gpudsp/device.h>

namespace gr::gpudsp {

size_t cuda_ring_granule(int gpu);

/// GPU memory mapped twice in a row; null when the GPU has too little.
memory allocate_cuda_ring(int gpu, size_t bytes);

} // namespace gr::gpudsp
