#pragma once

#include "runtime/plan/topology.h"

namespace gr::gpudsp {

/// Has the translating filters that read one stream on one GPU share a bank, where that is faster.
void form_filter_banks(const topology& graph);

} // namespace gr::gpudsp
