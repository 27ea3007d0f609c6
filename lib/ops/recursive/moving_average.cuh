#pragma once

// Cut the stream into segments as long as the window. Each window is then the tail of one segment
// and the head of the next. Nothing is subtracted, so a burst or a NaN leaves no trace behind it.

#include "core/history.h"
#include "core/scan.cuh"
#include "core/stock_follower.h"

#include <optional>

namespace gr::gpudsp {
namespace maths {

/// A call's items, of which the first begins a segment.
template <class S>
struct segments {
    stream_view<S> in;
    detail::divider length{1}, lanes{1};
    int64_t lag;
    int64_t tail_rows; ///< those of the segment before the call, and of all its own but the last

    GPUDSP_HD S sample(int64_t row, int64_t lane) const
    {
        return in[(row - lag) * lanes.by() + lane];
    }
    /// The tails are stored last row first. This is the row of that for output `row`.
    GPUDSP_HD int64_t tail_for(int64_t row) const { return tail_rows - 2 - row; }
};

/// Running sums within each segment: backwards for the tails, and then forwards for the outputs.
template <class S>
struct segment_sums {
    using state = wide<S>;
    using output = S;
    struct input {
        S sample, tail;
        int begins_segment;
    };
    struct map {
        wide<S> sum;
        int64_t begins_afresh;
    };

    segments<S> cut;
    const S* tails; ///< null while they are being found
    S scale;

    GPUDSP_HD input load(int64_t index) const
    {
        const int64_t row = cut.lanes.quotient(index), lane = index - row * cut.lanes.by();
        const int64_t length = cut.length.by(), place = row - cut.length.quotient(row) * length;
        if (!tails)
            return {cut.sample(cut.tail_rows - length - 1 - row, lane), {}, place == 0};
        const bool is_whole = place == length - 1;
        return {cut.sample(row, lane),
                is_whole ? S{} : tails[cut.tail_for(row) * cut.lanes.by() + lane], place == 0};
    }
    GPUDSP_HD S step(state& sum, input next, int64_t /*index*/) const
    {
        sum = apply({precision_cast<double>(next.sample), next.begins_segment}, sum);
        return tails ? scale * (precision_cast<float>(sum) + next.tail)
                     : precision_cast<float>(sum);
    }
    GPUDSP_HD map identity() const { return {}; }
    GPUDSP_HD map then(map so_far, input next) const
    {
        return compose(so_far, {precision_cast<double>(next.sample), next.begins_segment});
    }
    GPUDSP_HD map compose(map first, map second) const
    {
        return {apply(second, first.sum), first.begins_afresh | second.begins_afresh};
    }
    GPUDSP_HD state apply(map of, state sum) const
    {
        return of.begins_afresh ? of.sum : sum + of.sum;
    }
};

/// The same for a CPU, which is faster without a division for each sample. `tails` holds a segment.
template <class S>
void sum_windows(const segments<S> cut, int64_t rows, S scale, S* tails, S* out)
{
    const int64_t length = cut.length.by(), lanes = cut.lanes.by();
    for (int64_t first = 0; first < rows; first += length)
        for (int64_t lane = 0; lane < lanes; lane++) {
            wide<S> tail{}, head{};
            for (int64_t place = length - 1; place >= 0; place--) {
                tails[place] = precision_cast<float>(tail);
                tail = tail + precision_cast<double>(cut.sample(first - length + place, lane));
            }
            for (int64_t row = first; row < std::min(first + length, rows); row++) {
                head = head + precision_cast<double>(cut.sample(row, lane));
                out[row * lanes + lane] =
                    scale * (precision_cast<float>(head) + tails[row - first]);
            }
        }
}

} // namespace maths

template <class S>
class moving_average_op final : public op, public stock_follower {
public:
    moving_average_op(const std::string& name, int64_t vlen, const std::string& device)
        : op(stream_shape<S>(name, vlen), device), d_vlen(vlen), d_history(*this, 0),
          d_scanner(*this, vlen)
    {
    }

    void set_length(int64_t length)
    {
        checks(shape().name).range("length", length, 1, 16 * max_taps / d_vlen);
        d_history.lengthen(length * d_vlen, 0);
        set_discarded_items(discarded_items() + d_window.resize(length));
        d_length = length;
    }
    int64_t length() const { return d_length; }
    template <class Value>
    void set_scale(Value scale)
    {
        d_scale = on_device(scale);
    }

private:
    void on_restart() override { d_history.clear(); }
    void start_as_stock(const stock_start& how) override
    {
        d_window.start(how, d_length_in_last_call.value_or(d_length));
        set_discarded_items(d_window.resize(d_length));
    }
    int64_t ready(int64_t wanted) override
    {
        return std::min(wanted, std::max(scratch_items<S>(device(), d_vlen), 4 * d_length));
    }
    void process(const op_call& call) override
    {
        const maths::segments<S> cut{d_history.before(call.in<S>(), call.items * d_vlen),
                                     detail::divider(d_length), detail::divider(d_vlen),
                                     d_window.lag(), divide_up(call.items, d_length) * d_length};
        if (queue().cuda_stream()) {
            S* tails = d_tails.reserve(device(), cut.tail_rows * d_vlen);
            d_scanner.run({cut, nullptr, d_scale}, tails, cut.tail_rows);
            d_scanner.run({cut, tails, d_scale}, call.out<S>(), call.items);
        } else {
            queue().call([cut, rows = call.items, scale = d_scale,
                          tails = d_tails.reserve(device(), d_length), out = call.out<S>()] {
                maths::sum_windows(cut, rows, scale, tails, out);
            });
        }
        d_history.advance();
        if (!queue().is_dry_run())
            d_length_in_last_call = d_length;
    }

    int64_t d_vlen, d_length = 1;
    std::optional<int64_t> d_length_in_last_call; ///< a stock block changes its history in a call
    S d_scale{};
    history<S> d_history;
    stock_window d_window;
    scanner<maths::segment_sums<S>> d_scanner;
    device_array<S> d_tails;
};

} // namespace gr::gpudsp
