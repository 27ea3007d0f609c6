// Generated from the declarations in lib/ops by ./run generate. Do not edit.
#pragma once

#include "fusion/arithmetic.h"
#include "fusion/parts.h"

namespace gr::gpudsp {

template <class... Functions>
struct function_list {
};

// clang-format off
/// Those of one input, which fuse with their neighbours.
using fusable_maps = function_list<
    maths::add_const<cf32>,
    maths::add_const<float>,
    maths::multiply_const<cf32>,
    maths::multiply_const<float>,
    maths::conjugated,
    maths::absolute,
    maths::nlog10,
    maths::magnitude,
    maths::magnitude_squared,
    maths::argument,
    maths::real_part,
    maths::imaginary_part,
    maths::from_interleaved<int16_t>,
    maths::to_interleaved<int16_t>,
    maths::from_interleaved<int8_t>,
    maths::to_interleaved<int8_t>,
    maths::to_float<int16_t>,
    maths::from_float<int16_t>,
    maths::to_float<int8_t>,
    maths::from_float<int8_t>,
    maths::to_float<uint8_t>,
    maths::from_float<uint8_t>,
    maths::to_float<int32_t>,
    maths::from_float<int32_t>>;

/// Those of two inputs, which may begin a chain.
using fusable_combinations = function_list<
    maths::add<cf32>,
    maths::add<float>,
    maths::subtract<cf32>,
    maths::subtract<float>,
    maths::multiply<cf32>,
    maths::multiply<float>,
    maths::divide<cf32>,
    maths::divide<float>,
    maths::multiply_conjugate>;
// clang-format on

} // namespace gr::gpudsp
