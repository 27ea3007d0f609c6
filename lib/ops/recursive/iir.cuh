#pragma once

#include "core/history.h"
#include "core/scan.cuh"
#include "ops/recursive/iir_orders.h"

#include <optional>

namespace gr::gpudsp {

namespace maths {

template <class S, int Order>
struct iir_state {
    wide<S> values[Order];
};

/// y[n] = sum of forward[k] x[n - k], plus sum of back[k] y[n - 1 - k]
template <class S, class Tap, int Order>
struct iir {
    using value = wide<S>;
    using input = value;
    using output = S;
    using state = iir_state<S, Order>; ///< outputs, the latest first

    stream_view<S> in;
    const Tap* forward;
    int64_t forward_taps, lanes;
    Tap back[Order];
    int order;

    GPUDSP_HD value load(int64_t index) const
    {
        value sum{};
        const S* x = in.from(index - (forward_taps - 1) * lanes);
        for (int64_t k = forward_taps - 1; k >= 0; k--, x += lanes)
            sum = multiply_add(forward[k], precision_cast<double>(*x), sum);
        return sum;
    }
    GPUDSP_HD S step(state& from, value sum, int64_t /*index*/) const
    {
        for (int k = (Order > parallel_iir_order ? order : Order) - 1; k >= 0; k--) {
            sum = multiply_add(back[k], from.values[k], sum);
            from.values[k] = k > 0 ? from.values[k - 1] : sum;
        }
        return precision_cast<float>(sum);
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
    GPUDSP_HD bool holds(const map& /*any*/, const State& /*from*/) const { return true; }
};

/// Two poles after any number of zeros.
template <class S, class Tap>
struct two_poles : iir<S, Tap, parallel_iir_order>,
                   second_order<two_poles<S, Tap>, iir_state<S, parallel_iir_order>, Tap> {
    GPUDSP_HD void decay(Tap (&past)[2]) const
    {
        const Tap latest = past[0];
        past[0] = this->back[0] * latest + this->back[1] * past[1];
        past[1] = latest;
    }
};

/// The usual section, in transposed direct form II, which reads each input once.
template <class S, class Tap>
struct biquad : second_order<biquad<S, Tap>, iir_state<S, 2>, Tap> {
    using input = S;
    using output = S;
    using state = iir_state<S, 2>;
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

template <class S, class Tap>
struct iir_in_order {
    iir<S, Tap, max_iir_order> recursion;
    typename iir<S, Tap, max_iir_order>::state* states;
    S* out;
    int64_t samples;

    GPUDSP_HD void operator()(int64_t lane) const
    {
        auto state = states[lane];
        for (int64_t index = lane; index < samples; index += recursion.lanes)
            out[index] = recursion.step(state, recursion.load(index), index);
        states[lane] = state;
    }
};

/// Without feedback, where a recursion would keep a NaN for ever by multiplying it with 0.
template <class S, class Tap>
struct zeros_alone : iir<S, Tap, parallel_iir_order> {
    GPUDSP_HD S operator()(int64_t index) const { return precision_cast<float>(this->load(index)); }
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
        check.values("fbtaps", fbtaps, 0, max_iir_order + 1);
        std::vector<Tap> forward, back;
        for (const Given& tap : fftaps)
            forward.push_back(precision_cast<double>(on_device(tap)));
        for (size_t k = 1; k < fbtaps.size(); k++)
            back.push_back(d_sign * precision_cast<double>(on_device(fbtaps[k])));
        const auto span = int64_t(forward.size()) * d_vlen;
        d_history.lengthen(span, span);
        if (back.size() > parallel_iir_order)
            d_long_states.reserve(device(), d_vlen);
        d_forward.assign(*this, forward);
        d_forward_taps = int64_t(forward.size());
        d_section.reset();
        if (forward.size() <= section::length && !back.empty() && back.size() <= parallel_iir_order)
            d_section.emplace(forward, back);
        d_back = back;
        on_reset();
    }

private:
    using section = maths::biquad<S, Tap>;
    using long_state = typename maths::iir<S, Tap, max_iir_order>::state;

    void on_reset() override
    {
        d_history.clear();
        d_scanner.fill({});
        d_section_scanner.fill({});
        if (d_long_states.get())
            queue().zero(d_long_states.get(), d_vlen * sizeof(long_state));
    }
    int64_t ready(int64_t wanted) override
    {
        // One GPU thread takes about a microsecond a sample, and a flowgraph stops between calls.
        return d_back.size() > parallel_iir_order ? std::min<int64_t>(wanted, 1 << 18) : wanted;
    }

    template <class Recursion>
    Recursion recursion_for(stream_view<S> in) const
    {
        Recursion recursion{};
        recursion.in = in;
        recursion.forward = d_forward.get();
        recursion.forward_taps = d_forward_taps;
        recursion.lanes = d_vlen;
        recursion.order = int(d_back.size());
        std::copy(d_back.begin(), d_back.end(), recursion.back);
        return recursion;
    }
    void process(const op_call& call) override
    {
        if (d_section) {
            d_section->in = call.in<S>();
            return d_section_scanner.run(*d_section, call.out<S>(), call.items);
        }
        const int64_t samples = call.items * d_vlen;
        const stream_view<S> in = d_history.before(call.in<S>(), samples);
        if (d_back.size() > parallel_iir_order) {
            for_each(
                queue(), d_vlen,
                maths::iir_in_order<S, Tap>{recursion_for<maths::iir<S, Tap, max_iir_order>>(in),
                                            d_long_states.get(), call.out<S>(), samples});
        } else if (d_back.empty()) {
            generate(queue(), call.out<S>(), samples,
                     recursion_for<maths::zeros_alone<S, Tap>>(in));
        } else {
            d_scanner.run(recursion_for<maths::two_poles<S, Tap>>(in), call.out<S>(), call.items);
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
    device_array<long_state> d_long_states;
};

} // namespace gr::gpudsp
