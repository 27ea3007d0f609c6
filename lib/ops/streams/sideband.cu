#include "ops/streams/sideband.h"

#include "core/unpack.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

template <class C>
struct negate_imaginary_part {
    C* components;

    GPUDSP_HD void operator()(int64_t sample) const
    {
        C& value = components[2 * sample + 1];
        // The lowest signed integer has no negative, and an unsigned zero lies between two codes.
        if constexpr (std::is_floating_point_v<C>)
            value = -value;
        else
            value = std::is_unsigned_v<C> || value == -full_scale<C> ? C(~value) : C(C(0) - value);
    }
};

} // namespace

void enqueue_sideband_swap(queue& on, const sample_type& type, void* samples, int64_t count)
{
    with_component(type, [&](auto component) {
        using C = decltype(component);
        for_each(on, count, negate_imaginary_part<C>{static_cast<C*>(samples)});
    });
}

} // namespace gr::gpudsp
