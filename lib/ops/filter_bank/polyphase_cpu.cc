#include "ops/filter_bank/polyphase.h"

#include <gnuradio/gpudsp/generate.h>

#include <cstring>

namespace gr::gpudsp {
namespace {

using floats = float __attribute__((vector_size(32)));
using weights = float __attribute__((vector_size(16)));
constexpr int columns_at_once = 4;

void fold(const polyphase_job& job, const cf32* in, cf32* sums)
{
    const int64_t width = job.channels, end = width * job.depth;
    int64_t column = 0;
    for (; column + columns_at_once <= width; column += columns_at_once) {
        floats sum{};
        for (int64_t at = column; at < end; at += width) {
            floats x;
            weights h;
            std::memcpy(&x, in + at, sizeof x);
            std::memcpy(&h, job.reversed_taps + at, sizeof h);
            sum += x * floats{h[0], h[0], h[1], h[1], h[2], h[2], h[3], h[3]};
        }
        std::memcpy(sums + column, &sum, sizeof sum);
    }
    for (; column < width; column++) {
        sums[column] = {};
        for (int64_t at = column; at < end; at += width)
            sums[column] = multiply_add(job.reversed_taps[at], in[at], sums[column]);
    }
}

} // namespace

void run_cpu(const polyphase_job& job)
{
    std::vector<cf32> sums(job.channels);
    detail::vectorised([&] {
        int rotation = job.rotation;
        for (int64_t frame = 0; frame < job.frames; frame++) {
            fold(job, job.in.from(job.start + frame * job.decimation), sums.data());
            std::rotate_copy(sums.begin(), sums.end() - rotation, sums.end(),
                             job.out + frame * job.channels);
            rotation +=
                job.decimation - (rotation + job.decimation < job.channels ? 0 : job.channels);
        }
    });
}

} // namespace gr::gpudsp
