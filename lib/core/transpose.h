#pragma once

#include "core/support.h"

namespace gr::gpudsp {

template <class S>
struct transpose_job {
    const S* in;
    S* out;
    int64_t matrices, rows, cols;
    bool conjugated = false, swap_iq = false;

    GPUDSP_HD S altered(S value) const
    {
        if constexpr (is_complex<S>) {
            const auto im = conjugated ? -value.im : value.im;
            return swap_iq ? S{im, value.re} : S{value.re, im};
        } else {
            return value;
        }
    }
};

template <class S>
void run_cuda(queue& on, const transpose_job<S>& job);

template <class S>
void enqueue_transpose(queue& on, const transpose_job<S>& job);

} // namespace gr::gpudsp
