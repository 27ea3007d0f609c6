#pragma once

#include "fft/compiled_fft.h"
#include "ops/filter/convolution_job.h"

namespace gr::gpudsp {

/// Filters by FFT, in compiled kernels: in one pass over memory where a block fits a thread block,
/// and else, for one lane, in three. Its sizes are powers of two.
template <class S>
class convolution {
public:
    static bool takes_one_pass(const device& on, int64_t size, int64_t lanes);
    static bool takes_three_passes(const device& on, int64_t size);

    convolution(const op& owner, int64_t size, int64_t lanes, bool decimates_or_turns);

    bool is_one_pass() const { return !d_fft->has_two_passes(); }
    /// Turns a block's worth of taps into their response.
    void transform(cf32* taps);
    void run(const convolution_job<S>& job);

private:
    void run_one_pass(convolution_job<S> job, int64_t transforms);
    void run_rows(const row_convolution_job& job, int64_t matrices);
    void run_three_passes(convolution_job<S> job, int64_t transforms);

    const op& d_owner;
    std::shared_ptr<compiled_fft> d_fft;
    bool d_decimates_or_turns;
};

} // namespace gr::gpudsp
