#pragma once

#include "core/history.h"
#include "core/scan.cuh"
#include "ops/recursive/many_poles.cuh"

#include <optional>

namespace gr::gpudsp {

namespace maths {

template <class S>
struct iir_state {
    wide<S> values[2];
};

/// The sum of forward[k] x[n - k]
template <class S, class Tap>
struct forward_sum {
    stream_view<S> in;
    const Tap* forward;
    int64_t forward_taps, lanes;

    GPUDSP_HD wide<S> operator()(int64_t index) const
    {
        wide<S> sum{};
        const S* x = in.from(index - (forward_taps - 1) * lanes);
        for (int64_t k = forward_taps - 1; k >= 0; k--, x += lanes)
            sum = multiply_add(forward[k], precision_cast<double>(*x), sum);
        return sum;
    }
};

/// The maps of a linear recursion with two values of state. `Derived` has step(), and
/// decay(), which takes a step of the state with no input.
template <class Derived, class State, class Tap>
struct second_order {
    struct map {
        Tap columns[2][2]; ///< what becomes of each value of the state
        State offset;
    };

    GPUDSP_HD map identity() const
    {
        map same{};
        same.columns[0][0] = same.columns[1][1] = Tap{1};
        return same;
    }
    template <class Input>
    GPUDSP_HD map then(map so_far, Input next) const
    {
        const auto& recursion = static_cast<const Derived&>(*this);
        for (auto& column : so_far.columns)
            recursion.decay(column);
        recursion.step(so_far.offset, next, 0);
        return so_far;
    }
    GPUDSP_HD map compose(const map& first, const map& second) const
    {
        map both{{}, apply(second, first.offset)};
        for (int column = 0; column < 2; column++)
            for (int row = 0; row < 2; row++)
                both.columns[column][row] = second.columns[0][row] * first.columns[column][0] +
                                            second.columns[1][row] * first.columns[column][1];
        return both;
    }
    GPUDSP_HD State apply(const map& of, State from) const
    {
        State to = of.offset;
        for (int row = 0; row < 2; row++)
            for (int column = 0; column < 2; column++)
                to.values[row] =
                    multiply_add(of.columns[column][row], from.values[column], to.values[row]);
        return to;
    }
};

/// Two poles after any number of zeros.
template <class S, class Tap>
struct two_poles : second_order<two_poles<S, Tap>, iir_state<S>, Tap> {
    using input = wide<S>;
    using output = S;
    using state = iir_state<S>; ///< outputs, the latest first

    forward_sum<S, Tap> zeros;
    Tap back[2];

    GPUDSP_HD input load(int64_t index) const { return zeros(index); }
    GPUDSP_HD S step(state& from, input sum, int64_t /*index*/) const
    {
        sum = multiply_add(back[0], from.values[0], multiply_add(back[1], from.values[1], sum));
        from = {{sum, from.values[0]}};
        return precision_cast<float>(sum);
    }
    GPUDSP_HD void decay(Tap (&past)[2]) const
    {
        const Tap latest = past[0];
        past[0] = back[0] * latest + back[1] * past[1];
        past[1] = latest;
    }
};

/// The usual section, in transposed direct form II, which reads each input once.
template <class S, class Tap>
struct biquad : second_order<biquad<S, Tap>, iir_state<S>, Tap> {
    using input = S;
    using output = S;
    using state = iir_state<S>;
    using map = typename second_order<biquad, state, Tap>::map;
    static constexpr int length = 3, run = scan_run_for(sizeof(S));

    const S* in = nullptr;
    Tap forward[length] = {}, back[2] = {};
    map silent_run{};
    Tap weights[run][2] = {}; ///< of each sample of a run, in the state after it

    biquad(const std::vector<Tap>& forward_taps, const std::vector<Tap>& back_taps)
    {
        std::copy(forward_taps.begin(), forward_taps.end(), forward);
        std::copy(back_taps.begin(), back_taps.end(), back);
        silent_run = this->identity();
        Tap weight[2] = {forward[1] + back[0] * forward[0], forward[2] + back[1] * forward[0]};
        for (int i = run - 1; i >= 0; i--) {
            std::copy_n(weight, 2, weights[i]);
            decay(weight);
            silent_run = this->then(silent_run, S{});
        }
    }

    GPUDSP_HD S load(int64_t index) const { return in[index]; }
    GPUDSP_HD S step(state& from, S sample, int64_t /*index*/) const
    {
        const wide<S> x = precision_cast<double>(sample);
        const wide<S> y = multiply_add(forward[0], x, from.values[0]);
        from.values[0] = multiply_add(back[0], y, multiply_add(forward[1], x, from.values[1]));
        from.values[1] = multiply_add(back[1], y, forward[2] * x);
        return precision_cast<float>(y);
    }
    GPUDSP_HD void decay(Tap (&values)[2]) const
    {
        const Tap y = values[0];
        values[0] = back[0] * y + values[1];
        values[1] = back[1] * y;
    }
    GPUDSP_HD map of_run(const S* samples) const
    {
        map whole = silent_run;
        GPUDSP_UNROLL
        for (int i = 0; i < run; i++)
            for (int row = 0; row < 2; row++)
                whole.offset.values[row] = multiply_add(
                    weights[i][row], precision_cast<double>(samples[i]), whole.offset.values[row]);
        return whole;
    }
};

/// Without feedback, where a recursion would keep a NaN for ever by multiplying it with 0.
template <class S, class Tap>
struct zeros_alone {
    forward_sum<S, Tap> zeros;
    GPUDSP_HD S operator()(int64_t index) const { return precision_cast<float>(zeros(index)); }
};

} // namespace maths

/// `Tap` is double or cf64.
template <class S, class Tap>
class iir_op final : public op {
public:
    template <class Given>
    iir_op(const std::string& name, const std::vector<Given>& fftaps,
           const std::vector<Given>& fbtaps, bool oldstyle, int64_t vlen, const std::string& device)
        : op(stream_shape<S>(name, vlen), device), d_vlen(vlen), d_sign(oldstyle ? 1 : -1),
          d_history(*this, 0), d_scanner(*this, vlen), d_section_scanner(*this, vlen)
    {
        set_taps(fftaps, fbtaps);
    }

    /// The first of `fbtaps` is not used. It clears the state, as the stock block does.
    template <class Given>
    void set_taps(const std::vector<Given>& fftaps, const std::vector<Given>& fbtaps)
    {
        const checks check(shape().name);
        check.values("fftaps", fftaps, 1, std::max<int64_t>(max_taps / d_vlen, 1));
        check.values("fbtaps", fbtaps, 0, max_order + 1);
        std::vector<Tap> forward, back;
        for (const Given& tap : fftaps)
            forward.push_back(precision_cast<double>(on_device(tap)));
        for (size_t k = 1; k < fbtaps.size(); k++)
            back.push_back(d_sign * precision_cast<double>(on_device(fbtaps[k])));
        const auto span = int64_t(forward.size()) * d_vlen;
        d_history.lengthen(span, span);
        auto poles =
            back.size() > 2 ? std::make_unique<many_poles<S, Tap>>(*this, back, d_vlen) : nullptr;
        d_forward.assign(*this, forward);
        d_many_poles = std::move(poles);
        d_forward_taps = int64_t(forward.size());
        d_section.reset();
        if (forward.size() <= section::length && !back.empty() && back.size() <= 2)
            d_section.emplace(forward, back);
        d_back = back;
        on_reset();
    }

private:
    using section = maths::biquad<S, Tap>;
    static constexpr int max_order = 256;

    void on_reset() override
    {
        d_history.clear();
        d_scanner.fill({});
        d_section_scanner.fill({});
        if (d_many_poles)
            d_many_poles->clear();
    }
    int64_t ready(int64_t wanted) override
    {
        constexpr double operations_a_tap = 20; // most cards are slow in double precision
        return items_for_a_moment(
            *this, d_many_poles ? std::min(wanted, d_many_poles->longest_call()) : wanted,
            operations_a_tap * double(d_forward_taps * d_vlen));
    }

    void process(const op_call& call) override
    {
        if (d_section) {
            d_section->in = call.in<S>();
            return d_section_scanner.run(*d_section, call.out<S>(), call.items);
        }
        const int64_t samples = call.items * d_vlen;
        const maths::forward_sum<S, Tap> zeros{d_history.before(call.in<S>(), samples),
                                               d_forward.get(), d_forward_taps, d_vlen};
        if (d_many_poles) {
            d_many_poles->run(zeros, call.out<S>(), call.items);
        } else if (d_back.empty()) {
            generate(queue(), call.out<S>(), samples, maths::zeros_alone<S, Tap>{zeros});
        } else {
            maths::two_poles<S, Tap> recursion{{}, zeros, {}};
            std::copy(d_back.begin(), d_back.end(), recursion.back);
            d_scanner.run(recursion, call.out<S>(), call.items);
        }
        d_history.advance();
    }

    int64_t d_vlen, d_forward_taps = 0;
    double d_sign;
    std::vector<Tap> d_back;
    history<S> d_history;
    scanner<maths::two_poles<S, Tap>> d_scanner;
    scanner<section> d_section_scanner;
    std::optional<section> d_section;
    device_array<Tap> d_forward;
    std::unique_ptr<many_poles<S, Tap>> d_many_poles;
};

} // namespace gr::gpudsp
