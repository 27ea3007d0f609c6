#pragma once

#include "core/scan.cuh"
#include "core/window_sum.h"

namespace gr::gpudsp {
namespace maths {

/// mean <- (1 - alpha) mean + alpha x. `Derived` has load(), and shown(mean), which is the output.
template <class Derived, class X>
struct running_mean : one_pole<Derived, wide<X>, X> {
    using output = X;
    using map = typename one_pole<Derived, wide<X>, X>::map;
    using run_map = X; ///< the mean after a run that began at 0
    struct run_state {
        X start, since;
    };
    static constexpr int run = scan_run_for(sizeof(X));

    double run_gain;
    float decays[run];  ///< of the mean before a run, at each of its samples
    float weights[run]; ///< of each sample, in the mean after the run

    void set_alpha(double alpha)
    {
        this->pole = 1 - alpha;
        run_gain = 1;
        for (int i = 0; i < run; i++) {
            weights[run - 1 - i] = float((1 - this->pole) * run_gain);
            decays[i] = float(run_gain *= this->pole);
        }
    }

    GPUDSP_HD wide<X> pull(X x) const { return (1 - this->pole) * precision_cast<double>(x); }
    GPUDSP_HD X step(wide<X>& mean, X x, int64_t /*index*/) const
    {
        mean = this->stepped(mean, x);
        return Derived::shown(precision_cast<float>(mean));
    }

    GPUDSP_HD X then_in_run(X mean, X x, int place) const { return weights[place] * x + mean; }
    GPUDSP_HD map widened(X mean) const { return {run_gain, precision_cast<double>(mean)}; }
    GPUDSP_HD run_state narrowed(wide<X> mean) const { return {precision_cast<float>(mean), {}}; }
    GPUDSP_HD X step_in_run(run_state& mean, X x, int place) const
    {
        mean.since = decays[0] * mean.since + weights[run - 1] * x;
        return Derived::shown(decays[place] * mean.start + mean.since);
    }
};

template <class S>
struct smoothed : running_mean<smoothed<S>, S> {
    const S* in;

    GPUDSP_HD S load(int64_t index) const { return in[index]; }
    GPUDSP_HD static S shown(S mean) { return mean; }
};

template <class S>
struct root_mean_square : running_mean<root_mean_square<S>, float> {
    const S* in;

    GPUDSP_HD float load(int64_t index) const { return power(in[index]); }
    GPUDSP_HD static float shown(float mean) { return sqrtf(mean); }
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

    void set_alpha(double alpha) { d_recursion.set_alpha(alpha); }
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
