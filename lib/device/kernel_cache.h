#pragma once

// Compiled kernels on disk. A cache that is damaged or cannot be written only costs time.

#include <optional>
#include <string>

namespace gr::gpudsp {

std::optional<std::string> read_cached_kernel(const std::string& key);
void write_cached_kernel(const std::string& key, const std::string& code);

} // namespace gr::gpudsp
