#pragma once

#include "fusion/map_chain.h"

namespace gr::gpudsp {

/// `Combination` is the job's.
template <int Combination, class Maps>
struct map_samples {
    using job = map_chain_job;
    using sample = input_of<typename Maps::function>;

    static __device__ __forceinline__ sample input(const job& work, int64_t index)
    {
        const sample first = static_cast<const sample*>(work.in)[index];
        if constexpr (Combination < 0)
            return first;
        else
            return function_at<Combination>(fusable_combinations{})(
                first, static_cast<const sample*>(work.second_in)[index]);
    }

    static __device__ __forceinline__ void run(const job& work)
    {
        const int64_t first = int64_t(blockIdx.x) * job::threads * job::batch + threadIdx.x;
        if (first + int64_t(job::batch - 1) * job::threads >= work.count) {
#pragma unroll 1
            for (int64_t index = first; index < work.count; index += job::threads)
                Maps::store(work.chain.maps, work.out, index, input(work, index));
            return;
        }
        sample values[job::batch];
        GPUDSP_UNROLL
        for (int64_t i = 0; i < job::batch; i++)
            values[i] = input(work, first + i * job::threads);
        GPUDSP_UNROLL
        for (int64_t i = 0; i < job::batch; i++)
            Maps::store(work.chain.maps, work.out, first + i * job::threads, values[i]);
    }
};

} // namespace gr::gpudsp
