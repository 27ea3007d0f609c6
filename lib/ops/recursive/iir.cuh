#pragma once

#include "core/history.h"
#include "core/scan.cuh"

namespace gr::gpudsp {

/// Up to this order the recursion is parallel in time. Beyond it, powers of its matrix lose too
/// much precision, so it goes one sample after another.
constexpr int parallel_iir_order = 2, max_iir_order = 32;

namespace maths {

/// y[n] = sum of forward[k] x[n - k], plus sum of back[k] y[n - 1 - k]
template <class S, class Tap, int Order>
struct iir {
    using value = wide<S>;
    using input = value;
    using output = S;
    struct state {
        value past[Order]; ///< outputs, the latest first
    };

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
            sum = multiply_add(back[k], from.past[k], sum);
            from.past[k] = k > 0 ? from.past[k - 1] : sum;
        }
        return precision_cast<float>(sum);
    }
};

template <class S, class Tap>
struct biquad : iir<S, Tap, parallel_iir_order> {
    using base = iir<S, Tap, parallel_iir_order>;
    using value = typename base::value;
    using state = typename base::state;
    struct map {
        Tap matrix[2][2];
        state offset;
    };

    GPUDSP_HD map identity() const
    {
        map same{};
        same.matrix[0][0] = same.matrix[1][1] = Tap{1};
        return same;
    }
    GPUDSP_HD map then(map so_far, value sum) const
    {
        for (int column = 0; column < 2; column++) {
            const Tap latest = so_far.matrix[0][column];
            so_far.matrix[0][column] =
                this->back[0] * latest + this->back[1] * so_far.matrix[1][column];
            so_far.matrix[1][column] = latest;
        }
        this->step(so_far.offset, sum, 0);
        return so_far;
    }
    GPUDSP_HD map compose(const map& first, const map& second) const
    {
        map both{{}, apply(second, first.offset)};
        for (int row = 0; row < 2; row++)
            for (int column = 0; column < 2; column++)
                both.matrix[row][column] = second.matrix[row][0] * first.matrix[0][column] +
                                           second.matrix[row][1] * first.matrix[1][column];
        return both;
    }
    GPUDSP_HD state apply(const map& of, state from) const
    {
        state to = of.offset;
        for (int row = 0; row < 2; row++)
            for (int column = 0; column < 2; column++)
                to.past[row] =
                    multiply_add(of.matrix[row][column], from.past[column], to.past[row]);
        return to;
    }
    GPUDSP_HD bool holds(const map& /*any*/, const state& /*from*/) const { return true; }
};

/// The usual section. With a fixed count of taps, a thread's loads all go out together.
template <class S, class Tap>
struct short_biquad : biquad<S, Tap> {
    static constexpr int length = 3;
    Tap taps[length];

    GPUDSP_HD wide<S> load(int64_t index) const
    {
        wide<S> sum{};
        const S* x = this->in.from(index - (length - 1) * this->lanes);
        GPUDSP_UNROLL
        for (int k = 0; k < length; k++)
            sum =
                multiply_add(taps[length - 1 - k], precision_cast<double>(x[k * this->lanes]), sum);
        return sum;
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

} // namespace maths

/// `Tap` is double or cf64.
template <class S, class Tap>
class iir_op final : public op {
public:
    template <class Given>
    iir_op(const std::string& name, const std::vector<Given>& fftaps,
           const std::vector<Given>& fbtaps, bool oldstyle, int64_t vlen, const std::string& device)
        : op(stream_shape<S>(name, vlen), device), d_vlen(vlen), d_sign(oldstyle ? 1 : -1),
          d_history(*this, 0), d_scanner(*this, vlen), d_short_scanner(*this, vlen)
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
        forward.resize(std::max<size_t>(forward.size(), section::length));
        const auto span = int64_t(forward.size()) * d_vlen;
        d_history.lengthen(span, span);
        if (back.size() > parallel_iir_order)
            d_long_states.reserve(device(), d_vlen);
        d_forward.assign(*this, forward);
        d_forward_taps = int64_t(forward.size());
        std::copy_n(forward.begin(), section::length, d_first_taps);
        d_back = back;
        on_reset();
    }

private:
    using section = maths::short_biquad<S, Tap>;
    using long_state = typename maths::iir<S, Tap, max_iir_order>::state;

    void on_reset() override
    {
        d_history.clear();
        d_scanner.fill({});
        d_short_scanner.fill({});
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
        const int64_t samples = call.items * d_vlen;
        const stream_view<S> in = d_history.before(call.in<S>(), samples);
        if (d_back.size() > parallel_iir_order) {
            for_each(
                queue(), d_vlen,
                maths::iir_in_order<S, Tap>{recursion_for<maths::iir<S, Tap, max_iir_order>>(in),
                                            d_long_states.get(), call.out<S>(), samples});
        } else if (d_forward_taps > section::length) {
            d_scanner.run(recursion_for<maths::biquad<S, Tap>>(in), call.out<S>(), call.items);
        } else {
            auto recursion = recursion_for<section>(in);
            std::copy_n(d_first_taps, section::length, recursion.taps);
            d_short_scanner.run(recursion, call.out<S>(), call.items);
        }
        d_history.append(call.in<S>(), samples);
    }

    int64_t d_vlen, d_forward_taps = 0;
    double d_sign;
    std::vector<Tap> d_back;
    history<S> d_history;
    scanner<maths::biquad<S, Tap>> d_scanner;
    scanner<section> d_short_scanner;
    Tap d_first_taps[section::length] = {};
    device_array<Tap> d_forward;
    device_array<long_state> d_long_states;
};

} // namespace gr::gpudsp
