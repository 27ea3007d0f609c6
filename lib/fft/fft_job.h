#pragma once

#include "fusion/map_chain.h"

namespace gr::gpudsp {

/// out = scale * after * FFT(before * in), for each of `count` arrays. `in` may be `out`.
template <class T>
struct fft_job {
    const void* in;
    cx<T>* out;
    int64_t count;
    bool forward;
    bool real_input = false;
    const cx<T>* before = nullptr; ///< one weight a sample of an array, or null
    const cx<T>* after = nullptr;
    T scale = 1;
    const T* real_before = nullptr; ///< `before` again if it is real, for kernels that gain by that
    unmapped_input unmapped = {};   ///< instead of `in`, for kernels that can apply maps

    bool changes_input() const { return real_input || before; }
    bool changes_output() const { return after || scale != 1; }

    /// `place` is the sample's index within its array.
    GPUDSP_HD cx<T> input(int64_t index, int64_t place) const
    {
        const cx<T> x = real_input ? as_complex(static_cast<const T*>(in)[index])
                                   : static_cast<const cx<T>*>(in)[index];
        return before ? before[place] * x : x;
    }
    GPUDSP_HD cx<T> output(cx<T> value, int64_t place) const
    {
        return scale * (after ? after[place] * value : value);
    }
};

} // namespace gr::gpudsp
