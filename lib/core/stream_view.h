#pragma once

#include "base/scalar.h"

namespace gr::gpudsp {

/// A call's input, with the samples before it at negative indices.
template <class S>
struct stream_view {
    const S* seam; ///< the history ends here, and a copy of the call's first samples follows
    const S* now;

    GPUDSP_HD const S& operator[](int64_t index) const { return *from(index); }
    /// Contiguous up to the history's reach; from index 0 on, up to the call's end.
    GPUDSP_HD const S* from(int64_t index) const { return (index < 0 ? seam : now) + index; }
};

} // namespace gr::gpudsp
