#pragma once

// A feedback of any order, parallel in time. A thread steps through each stretch from rest, a scan
// carries the stretches' ends forward by powers of the feedback's matrix, and each stretch is then
// stepped through from its true start.
//
// A narrow filter's powers have large entries that cancel, so the scan has twice a double's
// precision. The outputs are then as accurate as a serial filter's in double precision.

#include "core/support.h"
#include "core/two_doubles.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {
namespace maths {

template <class S>
using in_two_doubles = typename sample_traits<S>::template with<two_doubles>;

/// A thread for each stretch and lane. States and taps begin with the oldest output.
template <class S, class Tap>
struct feedback_stretch {
    using value = wide<S>;

    const value* sums; ///< of the forward taps
    const Tap* taps;
    int64_t order, rows, lanes, stretch_rows, threads;
    value* windows;          ///< each thread's last outputs, twice over
    in_two_doubles<S>* ends; ///< by thread
    const value* before;     ///< by lane
    value* after;
    S* out; ///< null in the pass from rest

    GPUDSP_HD void operator()(int64_t thread) const
    {
        const int64_t stretch = thread / lanes, lane = thread % lanes;
        const int64_t end = minimum((stretch + 1) * stretch_rows, rows);
        value* const window = windows + thread;
        for (int64_t k = 0; k < order; k++)
            window[k * threads] = window[(k + order) * threads] =
                stretch == 0 ? before[lane * order + k]
                : out        ? precision_cast<double>(ends[(thread - lanes) * order + k])
                             : value{};
        int64_t oldest = 0;
        for (int64_t row = stretch * stretch_rows; row < end; row++) {
            value y = sums[row * lanes + lane];
#pragma unroll 8
            for (int64_t k = 0; k < order; k++)
                y = multiply_add(taps[k], window[(oldest + k) * threads], y);
            window[oldest * threads] = window[(oldest + order) * threads] = y;
            oldest = oldest + 1 < order ? oldest + 1 : 0;
            if (out)
                out[row * lanes + lane] = precision_cast<float>(y);
        }
        for (int64_t k = 0; k < order; k++)
            if (const value y = window[(oldest + k) * threads]; !out)
                ends[thread * order + k] = precision_cast<two_doubles>(y);
            else if (end == rows)
                after[lane * order + k] = y;
    }
};

/// One round of the scan: each end gains what is left of the one `distance` threads before it.
template <class S, class Tap>
struct carried_end {
    const in_two_doubles<S>* ends;
    const in_two_doubles<Tap>* matrix;
    int64_t order, distance;

    GPUDSP_HD in_two_doubles<S> operator()(int64_t index) const
    {
        const int64_t thread = index / order, row = index % order;
        in_two_doubles<S> sum = ends[index];
        for (int64_t k = 0; thread >= distance && k < order; k++)
            sum = sum + matrix[row * order + k] * ends[(thread - distance) * order + k];
        return sum;
    }
};

} // namespace maths

/// y[n] = sums[n] + the sum of back[k] y[n - 1 - k], in each lane.
template <class S, class Tap>
class many_poles {
public:
    using value = wide<S>;

    many_poles(const op& owner, const std::vector<Tap>& back, int64_t lanes)
        : d_owner(owner), d_order(int64_t(back.size())), d_lanes(lanes),
          d_rows_at_once(scratch_items<value>(owner.device(), lanes * scan_weight()))
    {
        const std::vector<Tap> taps(back.rbegin(), back.rend());
        d_taps.assign(owner, taps);
        d_before.reserve(owner.device(), d_order * lanes);
        d_after.reserve(owner.device(), d_order * lanes);
        if (!owner.device().is_host())
            find_powers(taps);
    }

    void clear() { d_owner.queue().zero(d_before.get(), d_order * d_lanes * sizeof(value)); }
    /// Few enough that one thread gets through them in a moment, if it must.
    int64_t longest_call() const
    {
        return d_rounds > 0 || d_owner.device().is_host() ? INT64_MAX : d_rows_at_once;
    }

    /// sum_at(index) gives each sample's sum.
    template <class Sum>
    void run(const Sum& sum_at, S* out, int64_t rows)
    {
        in_pieces(rows, d_rows_at_once, [&](int64_t first, int64_t count) {
            value* sums = d_sums.reserve(d_owner.device(), count * d_lanes);
            generate(d_owner.queue(), sums, count * d_lanes, later<Sum>{sum_at, first * d_lanes});
            run_piece(sums, out + first * d_lanes, count);
        });
    }

    template <class Sum>
    struct later {
        Sum sum_at;
        int64_t first;
        GPUDSP_HD value operator()(int64_t index) const { return sum_at(first + index); }
    };

private:
    using entry = maths::in_two_doubles<Tap>;
    static constexpr int64_t stretch_rows = 256;

    /// A stretch's part in the scan grows with the square of the order.
    int64_t scan_weight() const { return divide_up(d_order * d_order, 128 * 128); }

    /// Row i of the matrix for n samples is x^(n + i), modulo the feedback's polynomial. Squaring
    /// that polynomial keeps the precision that squaring the matrix would lose.
    void find_powers(const std::vector<Tap>& taps)
    {
        const auto times_x = [&](std::vector<entry>& terms) {
            const entry top = terms.back();
            for (int64_t k = d_order - 1; k >= 0; k--)
                terms[k] =
                    (k > 0 ? terms[k - 1] : entry{}) + precision_cast<two_doubles>(taps[k]) * top;
        };
        // Beyond this, a serial filter keeps two digits at most, or is unstable.
        const auto is_usable = [](entry any) { return power(precision_cast<double>(any)) < 1e28; };

        std::vector<entry> terms(d_order), matrices;
        terms[0] = precision_cast<two_doubles>(Tap{1});
        for (int64_t n = 0; n < stretch_rows; n++)
            times_x(terms);
        for (; (stretch_rows << d_rounds) < d_rows_at_once; d_rounds++) {
            std::vector<entry> row = terms, square(d_order);
            for (int64_t i = 0; i < d_order; i++, times_x(row))
                for (int64_t k = 0; k < d_order; k++) {
                    matrices.push_back(row[k]);
                    square[k] = square[k] + terms[i] * row[k];
                }
            if (!std::all_of(matrices.end() - d_order * d_order, matrices.end(), is_usable))
                break;
            terms = square;
        }
        d_matrices.assign(d_owner, matrices);
        d_rows_at_once =
            std::min(d_rows_at_once, d_rounds > 0 ? stretch_rows << d_rounds : (1 << 20) / d_order);
    }

    void run_piece(const value* sums, S* out, int64_t rows)
    {
        device& on = d_owner.device();
        queue& through = d_owner.queue();
        maths::feedback_stretch<S, Tap> job{sums, d_taps.get(), d_order, rows, d_lanes};
        job.stretch_rows = d_rounds > 0 ? stretch_rows : rows;
        job.threads = divide_up(rows, job.stretch_rows) * d_lanes;
        job.windows = d_windows.reserve(on, 2 * d_order * job.threads);
        job.before = d_before.get();
        job.after = d_after.get();
        if (const int64_t followed = job.threads - d_lanes; followed > 0) {
            job.ends = d_ends.reserve(on, 2 * d_order * followed);
            auto* spare = job.ends + d_order * followed;
            for_each(through, followed, job);
            const entry* matrix = d_matrices.get();
            for (int64_t distance = d_lanes; distance < followed; distance *= 2) {
                generate(through, spare, d_order * followed,
                         maths::carried_end<S, Tap>{job.ends, matrix, d_order, distance});
                std::swap(job.ends, spare);
                matrix += d_order * d_order;
            }
        }
        job.out = out;
        for_each(through, job.threads, job);
        if (!through.is_dry_run())
            std::swap(d_before, d_after);
    }

    const op& d_owner;
    int64_t d_order, d_lanes, d_rows_at_once;
    int d_rounds = 0; ///< of the scan; with none, one thread takes each lane
    device_array<Tap> d_taps;
    device_array<entry> d_matrices;
    device_array<value> d_before, d_after, d_sums, d_windows;
    device_array<maths::in_two_doubles<S>> d_ends;
};

} // namespace gr::gpudsp
