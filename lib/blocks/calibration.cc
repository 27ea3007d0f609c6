#include "blocks/calibration.h"

#include <gnuradio/analog/agc.h>
#include <gnuradio/filter/fir_filter.h>

#include <algorithm>
#include <chrono>
#include <limits>
#include <vector>

namespace gr::gpudsp {
namespace {

/// The shortest of several tries, since other processes can only add to a time.
template <class Work>
double nanoseconds_of(Work work)
{
    constexpr int tries = 8;
    double shortest = std::numeric_limits<double>::infinity();
    for (int done = 0; done < tries; done++) {
        const auto began = std::chrono::steady_clock::now();
        work();
        const std::chrono::duration<double, std::nano> taken =
            std::chrono::steady_clock::now() - began;
        shortest = std::min(shortest, taken.count());
    }
    return shortest;
}

} // namespace

double time_stock_kernels()
{
    constexpr size_t samples = 4096, taps = 64;
    filter::kernel::fir_filter_ccf average(std::vector<float>(taps, 1.0F / taps));
    analog::kernel::agc_cc level;
    const volk::vector<gr_complex> in(samples + 2 * taps, {0.5F, 0.5F});
    volk::vector<gr_complex> out(samples);
    const double taken = nanoseconds_of([&] {
        average.filterN(out.data(), in.data(), samples);
        level.scaleN(out.data(), out.data(), samples);
    });
    return taken / samples;
}

copy_times time_copies(device& on)
{
    // Long enough to hide the cost of a call, and on the device larger than its cache.
    constexpr size_t uploaded = 8 << 20, copied = 64 << 20;
    std::vector<char> host(uploaded);
    const memory pin = on.pin(host.data(), uploaded), halves = on.allocate(2 * copied);
    const std::unique_ptr<queue> through = on.make_queue();
    const auto each_byte = [&](const char* from, size_t bytes) {
        const double taken = nanoseconds_of([&] {
            through->copy(halves.get(), from, bytes);
            through->finish();
        });
        return taken / double(bytes);
    };
    return {each_byte(host.data(), uploaded), each_byte(halves.get() + copied, copied)};
}

} // namespace gr::gpudsp
