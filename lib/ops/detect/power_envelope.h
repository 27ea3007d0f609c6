#pragma once

#include "core/device_array.h"
#include "core/maths.h"

namespace gr::gpudsp {

/// The power of a stream's latest samples in short slots, which time a wide burst better than the
/// rows of a spectrogram can.
class power_envelope {
public:
    /// At least `slots_kept` slots of `slot_samples` can be read back.
    power_envelope(device& on, int64_t slot_samples, int64_t slots_kept);

    int64_t slots() const { return d_slots; }
    void restart() { d_slots = 0; }
    /// Takes whole slots.
    void add(queue& on, const cf32* samples, int64_t count);
    /// Waits for the queue that add() was given. It is empty if the slots are no longer kept.
    std::vector<float> read(queue& on, int64_t first_slot, int64_t count) const;

private:
    int64_t d_slot_samples, d_size, d_slots = 0;
    device_array<float> d_ring;
};

} // namespace gr::gpudsp
