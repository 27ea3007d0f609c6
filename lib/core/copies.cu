#include "core/copies.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

using word = uint32_t;

struct copy_word {
    static constexpr int count = 3;
    byte_copy copies[count];

    GPUDSP_HD void operator()(int64_t index) const
    {
        GPUDSP_UNROLL
        for (int i = 0; i < count; i++)
            if (size_t(index) < copies[i].bytes / sizeof(word))
                static_cast<word*>(copies[i].to)[index] =
                    static_cast<const word*>(copies[i].from)[index];
    }
};

} // namespace

void copy_together(queue& on, const std::array<byte_copy, 3>& copies)
{
    constexpr size_t longest_short_copy = 1 << 20;
    size_t longest = 0, address_bits = 0;
    for (const byte_copy& each : copies) {
        longest = std::max(longest, each.bytes);
        address_bits |=
            reinterpret_cast<size_t>(each.to) | reinterpret_cast<size_t>(each.from) | each.bytes;
    }
    if (on.cuda_stream() && longest <= longest_short_copy && address_bits % sizeof(word) == 0)
        return for_each(on, int64_t(longest / sizeof(word)),
                        copy_word{{copies[0], copies[1], copies[2]}});
    for (const byte_copy& each : copies)
        on.copy(each.to, each.from, each.bytes);
}

} // namespace gr::gpudsp
