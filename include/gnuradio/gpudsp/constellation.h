#pragma once

#include <memory>

namespace gr::digital {
class constellation;
} // namespace gr::digital

namespace gr::gpudsp {

/// GNU Radio's own, from <gnuradio/digital/constellation.h>. A block reads it when it is given,
/// and the soft decoder also when it changes.
using constellation_sptr = std::shared_ptr<digital::constellation>;

} // namespace gr::gpudsp
