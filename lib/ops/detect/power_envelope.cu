#include "ops/detect/power_envelope.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace {

/// A long slot is judged by its first samples, so that this is no second pass over the stream.
/// Their mean scatters by a quarter in noise.
constexpr int max_samples_read = 16;

struct measure_slots {
    const cf32* samples;
    int64_t slot_samples;
    int samples_read;
    float* ring;
    int64_t first_slot, mask;

    GPUDSP_HD void operator()(int64_t slot) const
    {
        const cf32* first = samples + slot * slot_samples;
        float sum = 0;
        if (samples_read == max_samples_read) {
            constexpr int half = max_samples_read / 2;
            float pairs[half]; // in this form the CPU's code is vectorised
            GPUDSP_UNROLL
            for (int i = 0; i < half; i++)
                pairs[i] = power(first[i]) + power(first[i + half]);
            GPUDSP_UNROLL
            for (const float each : pairs)
                sum += each;
        } else {
            for (int i = 0; i < samples_read; i++)
                sum += power(first[i]);
        }
        ring[(first_slot + slot) & mask] = sum / float(samples_read);
    }
};

} // namespace

power_envelope::power_envelope(device& on, int64_t slot_samples, int64_t slots_kept)
    : d_slot_samples(slot_samples), d_size(int64_t(1) << log2_up(slots_kept))
{
    d_ring.reserve(on, d_size);
}

void power_envelope::add(queue& on, const cf32* samples, int64_t count)
{
    const int64_t slots = count / d_slot_samples;
    if (slots > 0)
        for_each(on, slots,
                 measure_slots{samples, d_slot_samples,
                               int(std::min<int64_t>(d_slot_samples, max_samples_read)),
                               d_ring.get(), d_slots, d_size - 1});
    d_slots += slots;
}

std::vector<float> power_envelope::read(queue& on, int64_t first_slot, int64_t count) const
{
    if (first_slot < d_slots - d_size)
        return {};
    std::vector<float> powers(count);
    for (int64_t done = 0; done < count;) {
        const int64_t at = (first_slot + done) % d_size;
        const int64_t length = std::min(count - done, d_size - at);
        on.download(powers.data() + done, d_ring.get() + at, length * sizeof(float));
        done += length;
    }
    on.finish();
    return powers;
}

} // namespace gr::gpudsp
