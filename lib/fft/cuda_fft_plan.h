#pragma once

#include "core/support.h"

#include <map>

namespace gr::gpudsp {

/// Transforms by cuFFT, over any number of arrays of the given lengths.
template <class T>
class cufft_transform {
public:
    cufft_transform(device& on, queue& through, const std::vector<int64_t>& lengths);
    ~cufft_transform();
    cufft_transform(const cufft_transform&) = delete;
    cufft_transform& operator=(const cufft_transform&) = delete;

    void run(const cx<T>* in, cx<T>* out, int64_t count, bool forward);

private:
    int plan_for(int64_t batch);
    void run_batch(const cx<T>* in, cx<T>* out, int64_t batch, bool forward);
    void warm_up(int64_t largest_batch, bool forward);

    device& d_device;
    queue& d_queue;
    std::vector<long long> d_lengths;
    int64_t d_size;
    std::map<int64_t, int> d_plans;
    std::map<bool, int64_t> d_largest_warm_batch; // by direction
    device_array<char> d_work_area;
};

} // namespace gr::gpudsp
