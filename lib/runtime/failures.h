#pragma once

#include <gnuradio/gpudsp/api.h>

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace gr::gpudsp {

/// Keeps the exception being handled for the flowgraph's owner, and prints it.
void record_failure(const std::string& alias);

/// Counts every failure since the process began.
uint64_t failures_so_far();
bool failed_since(uint64_t failures_then, const std::set<std::string>& aliases);

/// The aliases of the blocks whose failures nobody has collected.
GPUDSP_API std::vector<std::string> failed_blocks();

/// Throws the first failure of any of these blocks, and forgets all of theirs.
GPUDSP_API void throw_failure_of(const std::vector<std::string>& aliases);

} // namespace gr::gpudsp
