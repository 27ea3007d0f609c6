#pragma once

// The scale of integer samples: signed ones span -1 to 1 - 2^(1 - bits), unsigned ones -1 to 1.

#include "core/support.h"

namespace gr::gpudsp {

template <class C>
constexpr double full_scale = std::is_floating_point_v<C> ? 1.0
                              : std::is_signed_v<C>
                                  ? double(uint64_t(1) << (8 * sizeof(C) - 1))
                                  : double(uint64_t(1) << (8 * sizeof(C) - 1)) - 0.5;
template <class C>
constexpr double zero_level = std::is_unsigned_v<C> ? full_scale<C> : 0.0;

/// Calls use(C{}) with the C++ type of one component of `type`.
template <class Use>
void with_component(const sample_type& type, const Use& use)
{
    if (type.kind == 'f')
        return type.bits == 32 ? use(float{}) : use(double{});
    if (type.kind == 'i')
        return type.bits == 8 ? use(int8_t{}) : type.bits == 16 ? use(int16_t{}) : use(int32_t{});
    return type.bits == 8 ? use(uint8_t{}) : type.bits == 16 ? use(uint16_t{}) : use(uint32_t{});
}

} // namespace gr::gpudsp
