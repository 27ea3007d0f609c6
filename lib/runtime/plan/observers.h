#pragma once

#include <gnuradio/block.h>
#include <gnuradio/gpudsp/api.h>

namespace gr::gpudsp {

/// Whether a program could tell, through a block that is not ours, how late the samples reach it.
/// It can through any but a null sink, a sink to a regular file, and GNU Radio's plain arithmetic.
GPUDSP_API bool observes_its_input(gr::block& foreign);

} // namespace gr::gpudsp
