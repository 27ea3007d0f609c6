#pragma once

#include <gnuradio/gpudsp/op.h>

/// Limits each sample's magnitude to `level`.
std::unique_ptr<gr::gpudsp::op> make_clipper(float level, const std::string& device = "");
