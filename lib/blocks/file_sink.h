#pragma once

#include <gnuradio/block.h>
#include <gnuradio/gpudsp/block.h>

namespace gr::gpudsp {

/// Makes our file sink write to the file that a stock one has open. Opening it again by its name
/// would empty it, or miss one that was renamed.
GPUDSP_API void share_file(gr::block& stock, block& ours, const std::string& shown_path);

} // namespace gr::gpudsp
