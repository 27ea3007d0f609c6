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

bool nvrtc_supports(int architecture);

/// The source of a kernel named `kernel`.
std::string kernel_source(const kernel_recipe& recipe, const cuda_resources& target);

std::string compile_to_cubin(const std::string& source, int architecture);

} // namespace gr::gpudsp
