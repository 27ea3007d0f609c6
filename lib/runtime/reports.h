#pragma once

// What the adapter does differently for a reporting_op.

#include "runtime/block_state.h"

namespace gr::gpudsp {

pmt::pmt_t dictionary_of(const op_fields& fields);

/// For forecast().
gr_vector_int items_required(const block_state& run);

/// Passes on the tags of the items just `taken` from each input, moved by the block's declared
/// rate.
void pass_tags_at_rate(block& owner, const std::vector<int64_t>& taken);

} // namespace gr::gpudsp
