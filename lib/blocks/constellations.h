#pragma once

// Tables that decide as one of GNU Radio's constellations does. Its classes do not show their
// rules, so each of ours is fitted to its decisions, and then checked on them.

#include "ops/constellations/slicer.h"
#include "ops/constellations/soft_decider.h"

#include <gnuradio/gpudsp/block.h>
#include <gnuradio/gpudsp/constellation.h>

namespace gr::gpudsp {

/// Throws std::invalid_argument if no rule fits. Without points for a null one, if `is_optional`.
slicer_table slicer_of(const std::string& block, const constellation_sptr& constellation,
                       bool is_optional = false);
/// Likewise. A `noise` above 0 replaces the constellation's own.
soft_table soft_table_of(const std::string& block, const constellation_sptr& constellation,
                         float noise);

/// Null unless the message is what a constellation's as_pmt() gives.
GPUDSP_API constellation_sptr constellation_in(const pmt::pmt_t& message);

void give_constellation(block& owner, const constellation_sptr& constellation);
void follow_constellation_tags(block& owner);
/// A program may change the constellation itself, and stock's block then decides differently.
void follow_soft_decisions(block& owner, const constellation_sptr& constellation);

} // namespace gr::gpudsp
