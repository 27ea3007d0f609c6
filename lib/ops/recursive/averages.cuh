#pragma once

#include "core/history.h"
#include "core/scan.cuh"
#include "core/window_sum.h"

namespace gr::gpudsp {
namespace maths {

template <class S>
struct smoothed : one_pole<smoothed<S>, wide<S>, S> {
    using output = S;
    const S* in;

    GPUDSP_HD S load(int64_t index) const { return in[index]; }
    GPUDSP_HD wide<S> pull(S x) const { return (1 - this->pole) * precision_cast<double>(x); }
    GPUDSP_HD S step(wide<S>& mean, S x, int64_t /*index*/) const
    {
        mean = this->stepped(mean, x);
        return precision_cast<float>(mean);
    }
};

template <class S>
struct root_mean_square : one_pole<root_mean_square<S>, double, float> {
    using output = float;
    const S* in;

    GPUDSP_HD float load(int64_t index) const { return power(in[index]); }
    GPUDSP_HD double pull(float square) const { return (1 - this->pole) * square; }
    GPUDSP_HD float step(double& mean, float square, int64_t /*index*/) const
    {
        mean = this->stepped(mean, square);
        return sqrtf(float(mean));
    }
};

/// The sum of a window gains one sample and loses another.
template <class S>
struct sliding_sum : one_pole<sliding_sum<S>, wide<S>, wide<S>> {
    using output = S;
    stream_view<S> in;
    int64_t span; ///< of the window, in samples of all lanes
    S scale;

    GPUDSP_HD wide<S> load(int64_t index) const
    {
        return precision_cast<double>(in.now[index]) - precision_cast<double>(in[index - span]);
    }
    GPUDSP_HD wide<S> pull(wide<S> change) const { return change; }
    GPUDSP_HD S step(wide<S>& sum, wide<S> change, int64_t /*index*/) const
    {
        sum = sum + change;
        return scale * precision_cast<float>(sum);
    }
};

template <class S>
struct widened_cell {
    const S* in;
    int64_t lanes;
    GPUDSP_HD wide<S> operator()(int64_t row, int64_t lane) const
    {
        return precision_cast<double>(in[row * lanes + lane]);
    }
};

template <class S>
struct narrowed_cell {
    S* out;
    int64_t lanes;
    GPUDSP_HD void operator()(int64_t row, int64_t lane, wide<S> total) const
    {
        out[row * lanes + lane] = precision_cast<float>(total);
    }
};

} // namespace maths

/// A one-pole average of the samples, or of their power.
template <template <class> class Recursion, class S>
class one_pole_op final : public op {
public:
    using output = typename Recursion<S>::output;

    one_pole_op(const std::string& name, int64_t vlen, const std::string& device)
        : op(stream_shape<S, output>(name, vlen), device), d_scanner(*this, vlen)
    {
    }

    void set_alpha(double alpha) { d_recursion.pole = 1 - alpha; }
    void clear() { d_scanner.fill({}); }

private:
    void on_reset() override { clear(); }
    void process(const op_call& call) override
    {
        d_recursion.in = call.in<S>();
        d_scanner.run(d_recursion, call.out<output>(), call.items);
    }

    Recursion<S> d_recursion{};
    scanner<Recursion<S>> d_scanner;
};

template <class S>
class moving_average_op final : public op {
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
        d_first_sum = std::make_unique<window_sum<wide<S>>>(device(), queue(), length, d_vlen);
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
    void process(const op_call& call) override
    {
        maths::sliding_sum<S> recursion{};
        recursion.pole = 1;
        recursion.in = d_history.before(call.in<S>(), call.items * d_vlen);
        recursion.span = d_length * d_vlen;
        recursion.scale = d_scale;
        // Each call sums its first window afresh, so neither rounding nor a NaN outlasts it.
        d_first_sum->add_rows(d_length,
                              maths::widened_cell<S>{recursion.in.from(-recursion.span), d_vlen},
                              detail::matrix_cell<wide<S>>{d_scanner.states(), d_vlen});
        d_scanner.run(recursion, call.out<S>(), call.items);
        d_history.advance();
    }

    int64_t d_vlen, d_length = 1;
    S d_scale{};
    history<S> d_history;
    scanner<maths::sliding_sum<S>> d_scanner;
    std::unique_ptr<window_sum<wide<S>>> d_first_sum;
};

template <class S>
class integrate_op final : public op {
public:
    integrate_op(const std::string& name, int64_t window, int64_t vlen, const std::string& device)
        : op(shape_for(name, window, vlen), device), d_vlen(vlen),
          d_sum(this->device(), queue(), window, vlen)
    {
    }

private:
    static op_shape shape_for(const std::string& name, int64_t window, int64_t vlen)
    {
        op_shape shape = stream_shape<S>(name, vlen);
        shape.frame_in = window;
        shape.step = 1;
        shape.nearest_tags = true;
        return shape;
    }
    void on_restart() override { d_sum.restart(); }
    void process(const op_call& call) override
    {
        d_sum.add_rows(call.items, maths::widened_cell<S>{call.in<S>(), d_vlen},
                       maths::narrowed_cell<S>{call.out<S>(), d_vlen});
    }

    int64_t d_vlen;
    window_sum<wide<S>> d_sum;
};

} // namespace gr::gpudsp
