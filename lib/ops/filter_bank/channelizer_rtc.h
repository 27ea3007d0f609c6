#pragma once

#include "fft/folded_fft_rtc.h"
#include "ops/filter_bank/polyphase_job.h"

namespace gr::gpudsp {

/// The job's depth is a multiple of `Rows`.
template <class Folded, int Rows, class Maps, bool Demodulates = false>
struct channelize {
    using job = channelizer_job;
    static constexpr int channels = Folded::length;

    struct source {
        const polyphase_job& bank;
        int64_t start;
        int first_rotation;

        __device__ const cf32* samples(int frame) const
        {
            return bank.in.from(start + frame * bank.decimation);
        }
        __device__ int rotation(int frame) const
        {
            return first_rotation + frame * bank.decimation;
        }
        static __device__ cf32 value(cf32 sample) { return sample; }
    };

    static __device__ __forceinline__ void run(const job& work)
    {
        const polyphase_job& bank = work.bank;
        const int64_t first = int64_t(blockIdx.x) * Folded::frames, taken = first * bank.decimation;
        const int count = int(minimum<int64_t>(bank.frames - first, Folded::frames));
        const source frames{bank, bank.start + taken, int((bank.rotation + taken) % channels)};
        Folded::template transform<Rows>(frames, bank.reversed_taps, bank.depth / Rows, count,
                                         work.roots);
        const auto store = [&](int64_t place, int frame, int channel) {
            const cf32 value = Folded::at(frame, channel);
            if constexpr (Demodulates) {
                if (frame == 0 || frame == count - 1)
                    work.demodulated.samples[place] = value;
                if (frame > 0)
                    Maps::store(work.maps.maps, bank.out, place,
                                work.demodulated(value, Folded::at(frame - 1, channel)));
            } else {
                Maps::store(work.maps.maps, bank.out, place, value);
            }
        };
        if (work.select) {
            const auto kept = unsigned(work.kept);
            for (unsigned at = threadIdx.x; at < count * kept; at += Folded::threads)
                store(first * kept + at, int(at / kept), int(work.select[at % kept]));
            return;
        }
#pragma unroll 4
        for (unsigned at = threadIdx.x; at < count * channels; at += Folded::threads)
            store(first * channels + at, int(at / channels), int(at % channels));
    }
};

} // namespace gr::gpudsp
