#pragma once

// How the installed GNU Radio makes noise, which depends on its compiler and its processor.

#include <gnuradio/gpudsp/api.h>

namespace gr::gpudsp {

bool stock_draws_imaginary_first();
bool stock_fuses_products();
/// False for a GNU Radio whose generator is not the one that all of 3.10 has had so far.
GPUDSP_API bool follows_stock_noise();

} // namespace gr::gpudsp
