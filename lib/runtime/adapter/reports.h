#pragma once

// What the adapter does differently for a reporting_op.

#include "runtime/adapter/block_state.h"

namespace gr::gpudsp {

pmt::pmt_t dictionary_of(const op_fields& fields);

/// For forecast().
gr_vector_int items_required(const block_state& run);

} // namespace gr::gpudsp
