#pragma once

// What we know of blocks by their kind. Ours declare it, and stock ones are told by their class.

#include <gnuradio/block.h>
#include <gnuradio/gpudsp/api.h>

namespace gr::gpudsp {

/// Whether a program could tell, through a block, how late the samples reach it. Of those that are
/// not ours, it can through any but a null sink, a sink to a regular file, and GNU Radio's plain
/// arithmetic.
GPUDSP_API bool observes_its_input(gr::block& any);

/// Whether samples may come from it at a pace of their own: a radio's, a clock's or a pipe's. A
/// stock file source does not tell what it reads, and is taken to read a file.
GPUDSP_API bool is_live(const gr::block& any);

/// Whether a block that is not ours may make use of its input's tags, beyond passing them on.
GPUDSP_API bool may_read_tags(const gr::block& foreign);

/// Whether it is a stock source that never ends.
bool is_endless(const gr::block& foreign);

} // namespace gr::gpudsp
