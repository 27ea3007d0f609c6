#pragma once

// A gain control that looks ahead. Each pass finds the maxima of windows four times as long as the
// last one's, so the work grows with the logarithm of the window.

#include "core/history.h"
#include "core/stock_follower.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace maths {

/// Stock's estimate of a magnitude, with its floor, which also stands in for a NaN.
struct rough_envelope {
    const cf32* in;

    GPUDSP_HD float operator()(int64_t index) const
    {
        const float x = fabsf(in[index].re), y = fabsf(in[index].im);
        return maximum(1e-4f, (x > y ? x : y) + 0.4f * (x > y ? y : x));
    }
};

struct largest_of_four {
    const float *first, *second, *third, *fourth;

    GPUDSP_HD float operator()(int64_t i) const
    {
        return maximum(maximum(first[i], second[i]), maximum(third[i], fourth[i]));
    }
};

struct scaled_by_peak {
    const cf32* in;
    const float* peaks;
    float reference;

    GPUDSP_HD cf32 operator()(int64_t i) const
    {
        return near_quotient(reference, peaks[i]) * in[i];
    }
};

} // namespace maths

class feedforward_agc_op final : public op, public stock_follower {
public:
    feedforward_agc_op(const std::string& name, int64_t window, float reference,
                       const std::string& device)
        : op(stream_shape<cf32>(name, 1), device), d_window(window), d_reference(reference),
          d_history(*this, window - 1)
    {
    }

    int64_t window() const { return d_window; }

private:
    void on_restart() override { d_history.clear(); }
    void start_as_stock(const stock_start& how) override
    {
        set_discarded_items(how.follows_unlock ? d_window - 1 : 0);
    }
    int64_t ready(int64_t wanted) override
    {
        return std::min(wanted, std::max(scratch_items<float>(device(), 2), 4 * d_window));
    }
    void process(const op_call& call) override
    {
        const int64_t delay = d_window - 1, span = delay + call.items;
        const stream_view<cf32> in = d_history.before(call.in<cf32>(), call.items);
        float* peaks = d_peaks.reserve(device(), 2 * span);
        float* spare = peaks + span;
        generate(queue(), peaks, delay, maths::rough_envelope{in.from(-delay)});
        generate(queue(), peaks + delay, call.items, maths::rough_envelope{in.now});
        for (int64_t width = 1; width < d_window; width *= 4) {
            const int64_t wider = std::min(4 * width, d_window);
            const auto part = [&](int n) { return peaks + std::min(n * width, wider - width); };
            generate(queue(), spare, span - wider + 1,
                     maths::largest_of_four{part(0), part(1), part(2), part(3)});
            std::swap(peaks, spare);
        }
        const int64_t old = std::min(delay, call.items);
        generate(queue(), call.out<cf32>(), old,
                 maths::scaled_by_peak{in.from(-delay), peaks, d_reference});
        generate(queue(), call.out<cf32>() + old, call.items - old,
                 maths::scaled_by_peak{in.now, peaks + old, d_reference});
        d_history.advance();
    }

    int64_t d_window;
    float d_reference;
    history<cf32> d_history;
    device_array<float> d_peaks;
};

} // namespace gr::gpudsp
