#pragma once

// By FFT, a signal's rounding errors spread into the exact zeros next to it, where a demodulator
// makes them full scale. Finding those zeros takes another look at the input, so it is optional.

#include "core/history.h"

namespace gr::gpudsp {

class silence_keeper {
public:
    virtual ~silence_keeper() = default;
    /// From now on, an output is 0 if all the inputs that it depends on are.
    void keep_silence() { d_keeps_silence = true; }

protected:
    bool d_keeps_silence = false;
};

/// Whether the last `length` inputs of an output are zero. In a signal, the first is not.
template <class S>
struct silent_inputs {
    stream_view<S> in;
    int64_t length, decimation, lanes;
    int64_t start = 0; ///< the newest input of the first output

    GPUDSP_HD bool operator()(int64_t output, int64_t lane = 0) const
    {
        for (int64_t age = 0; age < length; age++)
            if (!is_zero(in[(start + output * decimation - age) * lanes + lane]))
                return false;
        return true;
    }
    GPUDSP_HD static bool is_zero(S value)
    {
        return as_complex(value).re == 0 && as_complex(value).im == 0;
    }
};

} // namespace gr::gpudsp
