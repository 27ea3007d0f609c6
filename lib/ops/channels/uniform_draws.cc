#include "ops/channels/uniform_draws.h"

#include <gnuradio/gpudsp/generate.h>

#include <algorithm>

namespace gr::gpudsp {
namespace {

uint32_t twisted(uint32_t word, uint32_t next)
{
    return ((word & 0x80000000) | (next & 0x7fffffff)) >> 1 ^ (-(next & 1) & 0x9908b0df);
}

uint32_t tempered(uint32_t word)
{
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c5680;
    word ^= word << 15 & 0xefc60000;
    return word ^ word >> 18;
}

#ifdef __x86_64__
/// The twister sets the pace of a fading model on a GPU, and AVX-512 about halves its time.
template <class Work>
__attribute__((target("avx512f"), flatten)) void with_avx512(const Work& work)
{
    work();
}
#endif

} // namespace

uniform_draws::uniform_draws(uint32_t seed)
{
    uint32_t word = seed;
    for (uint32_t i = 0; i < 2 * state_pairs; i++) {
        (i % 2 ? d_high : d_low)[i / 2] = word;
        word = 1812433253 * (word ^ word >> 30) + i + 1;
    }
}

void uniform_draws::draw_batch()
{
    const auto work = [this] { twist_and_temper(); };
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return with_avx512(work);
#endif
    detail::vectorised(work);
}

void uniform_draws::twist_and_temper()
{
    constexpr int middle_pair = 198; // whose high word is the twister's 397th
    for (int i = 0; i < batch; i++) {
        d_low[state_pairs + i] = d_high[i + middle_pair] ^ twisted(d_low[i], d_high[i]);
        d_high[state_pairs + i] = d_low[i + middle_pair + 1] ^ twisted(d_high[i], d_low[i + 1]);
        d_values[i] = tempered(d_high[state_pairs + i]);
    }
    std::copy_n(d_low + batch, state_pairs, d_low);
    std::copy_n(d_high + batch, state_pairs, d_high);
}

} // namespace gr::gpudsp
