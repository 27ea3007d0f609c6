#pragma once

#include "device/compiled_kernel.h"

#include <vector>

namespace gr::gpudsp {

struct embedded_header {
    const char *name, *text;
};
/// The files named *_rtc.h, and all that they include. The build writes these two.
const std::vector<embedded_header>& kernel_headers();
const char* kernel_headers_digest();

/// The newest that NVRTC knows and `card` can run; 0 if there is none, or NVRTC does not work.
int nvrtc_architecture_for(int card);

/// The version and the files of the one that is loaded, which need not be the one that we were
/// built with.
std::string nvrtc_identity();

/// The source of a kernel named `kernel`.
std::string kernel_source(const kernel_recipe& recipe, const cuda_resources& target);

/// Machine code, or PTX, which the driver can compile for any later card.
std::string compile_source(const std::string& source, int architecture, bool as_ptx);

} // namespace gr::gpudsp
