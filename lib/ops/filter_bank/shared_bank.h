#pragma once

#include "core/stream_view.h"
#include "core/support.h"

#include <complex>

namespace gr::gpudsp {

/// A channel's outputs in a shared_bank, from some output on.
struct banked_outputs {
    const cf32* ring;
    int64_t first, mask;

    GPUDSP_HD cf32 operator[](int64_t index) const { return ring[(first + index) & mask]; }
};

/// Does the work of separate filters that read one stream, and have the same decimation and
/// length. The first of them to reach a stretch of the stream has it filtered for all. One that
/// does not find its outputs here, as just after a change of its taps, computes them itself.
class shared_bank {
public:
    /// Keeps the outputs of about `items` inputs.
    static std::shared_ptr<shared_bank> make(int64_t decimation, int64_t length, int64_t channels,
                                             int64_t items, const std::string& device);
    virtual ~shared_bank() = default;

    virtual int64_t length() const = 0;
    /// In inputs.
    virtual int64_t longest_call() const = 0;
    /// There are length() of them.
    virtual void set_taps(int64_t channel, const std::vector<std::complex<float>>& taps) = 0;
    /// For a call of `items` that begins with output `first` of the stream. Returns false, or
    /// calls `use`, which enqueues its reads on `reader`.
    virtual bool serve(int64_t channel, queue& reader, stream_view<cf32> in, int64_t items,
                       int64_t first, const std::function<void(banked_outputs)>& use) = 0;
};

} // namespace gr::gpudsp
