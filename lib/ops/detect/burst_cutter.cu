#include "ops/detect/burst_cutter.h"

#include "ops/filter_bank/filter_design.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

struct tuned_sample {
    held_samples::view in;
    const cf32* moved_taps;
    int64_t taps, decimation, first;
    fixed_phase step; ///< of the mixer, for each output

    GPUDSP_HD cf32 operator()(int64_t output) const
    {
        const int64_t oldest = first + output * decimation - taps / 2;
        cf32 sum{};
        for (int64_t n = 0; n < taps; n++)
            sum = multiply_add(moved_taps[n], in(oldest + n), sum);
        return sum * phasor(half_turns_of(uint64_t(output) * step));
    }
};

} // namespace

std::vector<std::complex<float>> burst_cutter::cut(const held_samples::view& from, int64_t first,
                                                   int64_t samples, double centre,
                                                   int64_t decimation)
{
    const std::vector<float> taps =
        decimation > 1 ? analysis_filter(decimation) : std::vector<float>{1};
    std::vector<cf32> moved(taps.size());
    for (size_t n = 0; n < taps.size(); n++)
        moved[n] = taps[n] * to_cx<float>(std::polar(1.0, -2 * pi * centre * double(n)));
    d_taps.assign(d_owner, moved);
    const int64_t count = divide_up(samples, decimation);
    generate(d_owner.queue(), d_cut.reserve(d_owner.device(), count), count,
             tuned_sample{from, d_taps.get(), int64_t(moved.size()), decimation, first,
                          fixed_phase_of(-centre * double(decimation))});
    std::vector<std::complex<float>> result(count);
    d_owner.queue().download(result.data(), d_cut.get(), count * sizeof(cf32));
    d_owner.queue().finish();
    return result;
}

} // namespace gr::gpudsp
