#pragma once

#include "ops/elementwise/maps.cuh"

namespace gr::gpudsp {
namespace maths {

template <class Item>
struct bitwise_and {
    GPUDSP_HD Item operator()(Item a, Item b) const { return a & b; }
};

template <class Item>
struct bitwise_or {
    GPUDSP_HD Item operator()(Item a, Item b) const { return a | b; }
};

template <class Item>
struct bitwise_xor {
    GPUDSP_HD Item operator()(Item a, Item b) const { return a ^ b; }
};

template <class Item>
struct bitwise_not {
    GPUDSP_HD Item operator()(Item x) const { return ~x; }
};

struct sliced {
    GPUDSP_HD uint8_t operator()(float x) const { return x >= 0; }
};

} // namespace maths

// Under these names, the functions stay out of the lists of those that fuse.
template <class Function>
using bit_map_op = map_op<Function>;
template <class Function>
using bit_combine_op = combine_op<Function>;

} // namespace gr::gpudsp
