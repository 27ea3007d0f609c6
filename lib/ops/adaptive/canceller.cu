#include "ops/adaptive/canceller.h"

#include "core/history.h"
#include "core/window_sum.h"
#include "ops/adaptive/least_squares.h"

namespace gr::gpudsp {
namespace {

struct one_thread {
    static constexpr int rank = 0, size = 1, width = 1;
    GPUDSP_HD void sync() const {}
};

struct widened {
    stream_view<cf32> in;
    int64_t first;
    GPUDSP_HD cf64 operator()(int64_t i) const { return precision_cast<double>(in[first + i]); }
};

struct lagged_products {
    const cf64 *reference, *desired;
    GPUDSP_HD correlations operator()(int64_t n, int64_t lag) const
    {
        const cf64 earlier = conjugate(reference[n - lag]);
        return {earlier * reference[n], earlier * desired[n]};
    }
};

struct residual {
    least_squares_job fit;
    const cf64* desired;
    GPUDSP_HD cf32 operator()(int64_t interval, int64_t place) const
    {
        const int64_t n = interval * fit.interval + place;
        const cf64* weights = fit.weights + interval * fit.taps;
        cf64 estimate{};
        for (int lag = 0; lag < fit.taps; lag++)
            estimate = multiply_add(weights[lag], fit.reference[n - lag], estimate);
        return precision_cast<float>(desired[n] - estimate);
    }
};

class canceller final : public op {
public:
    canceller(const op_shape& shape, int taps, const std::string& device)
        : op(shape, device), d_taps(taps), d_past_reference(*this, taps),
          d_past_desired(*this, shape.delay), d_sum(this->device(), queue(), shape.frame_in, taps)
    {
        reserve(1); // so that a lack of memory shows now
    }

private:
    void on_restart() override
    {
        d_past_reference.clear();
        d_past_desired.clear();
    }

    least_squares_job reserve(int64_t intervals)
    {
        const int64_t interval = shape().frame_in;
        least_squares_job fit{d_reference.reserve(device(), intervals * interval + d_taps) + d_taps,
                              d_sums.reserve(device(), intervals * d_taps),
                              nullptr,
                              d_weights.reserve(device(), intervals * d_taps),
                              intervals,
                              interval,
                              d_taps};
        fit.matrices = d_matrices.reserve(device(), intervals * fit.matrix_size());
        d_desired.reserve(device(), intervals * interval);
        return fit;
    }

    int64_t ready(int64_t wanted) override
    {
        const double taps = d_taps;
        return items_for_a_moment(*this, wanted,
                                  taps * (taps * taps + 24 * double(shape().frame_in)));
    }

    void process(const op_call& call) override
    {
        const int64_t interval = shape().frame_in;
        const auto reference = d_past_reference.before(call.in<cf32>(0), call.items);
        const auto desired = d_past_desired.before(call.in<cf32>(1), call.items);
        const int64_t at_once =
            scratch_items<cf64>(device(), std::max(interval, int64_t(d_taps) * d_taps));
        in_pieces(call.items / interval, at_once, [&](int64_t first, int64_t intervals) {
            const least_squares_job fit = reserve(intervals);
            const int64_t start = first * interval, samples = intervals * interval;
            generate(queue(), d_reference.get(), samples + d_taps,
                     widened{reference, start - d_taps});
            generate(queue(), d_desired.get(), samples, widened{desired, start - shape().delay});
            d_sum.add_rows(samples, lagged_products{fit.reference, d_desired.get()},
                           detail::matrix_cell<correlations>{d_sums.get(), d_taps});
            enqueue(queue(), fit);
            generate(queue(), call.out<cf32>() + start, intervals, interval,
                     residual{fit, d_desired.get()});
        });
        d_past_reference.advance();
        d_past_desired.advance();
    }

    int d_taps;
    history<cf32> d_past_reference, d_past_desired;
    window_sum<correlations> d_sum;
    device_array<correlations> d_sums;
    device_array<cf64> d_reference, d_desired, d_matrices, d_weights;
};

} // namespace

void run_cpu(const least_squares_job& job)
{
    detail::vectorised([&] {
        for (int64_t which = 0; which < job.intervals; which++)
            solve_interval(job, which, one_thread{});
    });
}

std::unique_ptr<op> make_canceller(int64_t taps, int64_t interval, int64_t lead,
                                   const std::string& device)
{
    const checks check("canceller");
    check.range("taps", taps, 1, 2048);
    check.range("interval", interval, 1, 1 << 26);
    check.range("lead", lead, 0, 1 << 26);
    if (interval < 4 * taps)
        notify(text("canceller: a fit of ", taps, " taps to ", interval,
                    " samples also takes about ", std::min<int64_t>(100, 100 * taps / interval),
                    " % of the wanted signal's power; lengthen the interval"));
    op_shape shape{"canceller", {port("cf32"), port("cf32")}, {port("cf32")}};
    shape.frame_in = shape.frame_out = interval;
    shape.delay = lead;
    return std::make_unique<canceller>(shape, int(taps), device);
}

} // namespace gr::gpudsp
