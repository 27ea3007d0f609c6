#pragma once

namespace gr::gpudsp {

/// Up to this order the recursion is parallel in time. Beyond it, powers of its matrix lose too
/// much precision, so it goes one sample after another.
constexpr int parallel_iir_order = 2, max_iir_order = 32;

} // namespace gr::gpudsp
