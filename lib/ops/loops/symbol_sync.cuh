#pragma once

// A symbol clock that interpolates several times a symbol, for its outputs and for a detector. The
// Mueller and Müller blocks are cases of it.

#include "ops/constellations/device_slicer.h"
#include "ops/loops/timing_detector.h"
#include "ops/loops/timing_op.cuh"

#include <numeric>

namespace gr::gpudsp {
namespace maths {

template <class S>
struct symbol_clock : timing_loop<symbol_clock<S>, S> {
    struct state : loop_place {
        float fraction = 0;
        float mean_period = 0, period = 0; ///< the integrator's, and the last symbol's
        detector_memory<S> seen{};
    };

    timing_detector detector{};
    float alpha = 0, beta = 0, min_period = 0, max_period = 0;
    int ticks = 1, ticks_an_input = 1, ticks_an_output = 1; ///< a tick is one interpolation
    float exact_tick = 0; ///< 1 / ticks, if that needs no rounding
    int delay = 0;        ///< of the interpolator, for tags

    GPUDSP_HD void set_ticks(int in_a_symbol)
    {
        ticks = in_a_symbol;
        exact_tick = (ticks & (ticks - 1)) == 0 ? 1 / float(ticks) : 0;
        ticks_an_input = ticks / detector.inputs_a_symbol();
        ticks_an_output = ticks / this->outputs_a_symbol;
    }
#ifdef __CUDA_ARCH__
    __device__ bool is_plain() const { return this->filters.groups == this->filters.usual_groups; }
    template <int Number = 0>
    __device__ __forceinline__ void run_plain_lane(state& now, int64_t end, int64_t lane)
    {
        if (is_detector(Number) && int(detector.kind) == Number) {
            detector.kind = detector_kind(Number);
            this->filters.groups = this->filters.usual_groups;
            set_ticks(detector.inputs_a_symbol());
            this->run_lane(now, end, lane);
        } else if constexpr (Number < last_detector) {
            run_plain_lane<Number + 1>(now, end, lane);
        }
    }
#endif

    GPUDSP_HD static float fraction_of(const state& now) { return now.fraction; }
    GPUDSP_HD static float period_of(const state& now) { return now.mean_period; }
    GPUDSP_HD static void place(state& now, float fraction)
    {
        const float whole = floorf(fraction);
        now.index += int(whole);
        now.fraction = fraction - whole;
    }
    GPUDSP_HD void speed_up(state& now, float by) const
    {
        now.mean_period = seldom_clamped(now.mean_period + by, min_period, max_period);
    }

    template <bool InWarp>
    GPUDSP_HD void symbol(state& now, const loop_ports& own, bool writes) const
    {
        const int64_t first = now.index;
        const S* samples = this->samples_at(own, first);
        const int arm = arm_for(now.fraction);
        auto [value, other] = detector.needs_slope()
                                  ? this->filters.template value_and_slope<InWarp>(samples, arm)
                                  : typename interpolator<S>::reading{
                                        this->filters.template value<InWarp>(samples, arm)};
        if (detector.looks_ahead()) {
            const float time = now.fraction + now.period / 2, whole = floorf(time);
            other = value_at<InWarp>(samples, int(whole), time - whole);
        }
        detector.note(now.seen, value);
        detector.decide(now.seen);
        float error = finite_or_zero(detector.error(now.seen, other));
        steer(now, error);
        const float tick_period =
            exact_tick > 0 ? now.period * exact_tick : now.period / float(ticks);

        for (int tick = 1, to_input = ticks_an_input, to_output = 0;; tick++) {
            bool is_output = to_output-- == 0;
            to_output = is_output ? ticks_an_output - 1 : to_output;
            const int64_t index = now.index;
            const float fraction = now.fraction;
            place(now, fraction + tick_period);
            const bool starts_afresh = is_estimated(index, now.index);
            if (starts_afresh) {
                now.index = index;
                follow_estimate(now, fraction);
                error = 0;
                is_output = ticks_an_output == 1;
            }
            if (is_output && writes) {
                const float spacing =
                    starts_afresh ? now.period : now.period / float(this->outputs_a_symbol);
                this->write(own, now.written, value,
                            index + delay + int(floorf(fraction + spacing / 2 + 0.5f)));
                own.put(1, now.written, 0, error);
                own.put(2, now.written, 0, now.period);
                own.put(3, now.written, 0, now.mean_period);
            }
            now.written += int(is_output);
            if (starts_afresh || tick == ticks)
                return;
            value = value_at<InWarp>(samples, now.index - first, now.fraction);
            if (--to_input == 0) {
                to_input = ticks_an_input;
                detector.note(now.seen, value);
            }
        }
    }

private:
    GPUDSP_HD int arm_for(float fraction) const
    {
        return int(rintf(fraction * float(this->filters.arms - 1)));
    }
    template <bool InWarp>
    GPUDSP_HD S value_at(const S* symbol_samples, int64_t ahead, float fraction) const
    {
        return this->filters.template value<InWarp>(this->samples_after(symbol_samples, ahead),
                                                    arm_for(fraction));
    }

    GPUDSP_HD void steer(state& now, float error) const
    {
        speed_up(now, beta * error);
        const float period = now.mean_period + alpha * error;
        now.period = period;
        if (period >= this->shortest_symbol && period <= this->longest_symbol)
            return;
        keep_as_written();
        now.period = clamped(period > 0 ? period : now.mean_period, this->shortest_symbol,
                             this->longest_symbol);
    }

    /// Whether the estimate's time lies between two ticks.
    GPUDSP_HD bool is_estimated(int64_t index, int64_t next_index) const
    {
        const timing_estimate& tag = this->estimate;
        const int64_t its_index = tag.item - delay - 1 - int(tag.fraction < 0);
        return tag.exists() && its_index >= index && its_index < next_index;
    }
    GPUDSP_HD void follow_estimate(state& now, float fraction) const
    {
        const timing_estimate& tag = this->estimate;
        now.seen = {};
        now.period = float(tag.item - delay - now.index + 1) + tag.fraction - fraction;
        now.mean_period = tag.period > 0 ? tag.period : this->nominal_period;
        place(now, fraction + now.period);
    }
};

} // namespace maths

template <class S>
class symbol_clock_op : public timing_op<maths::symbol_clock<S>, S> {
public:
    using base = timing_op<maths::symbol_clock<S>, S>;
    using base::lanes;
    using base::loop;

    /// Without a `table`, the detector decides by signs.
    symbol_clock_op(const std::string& name, detector_kind kind, const slicer_table* table,
                    const filter_arms& arms, int optional_outputs, int64_t outputs_a_symbol,
                    double period, int64_t vlen, const std::string& device)
        : base(name, optional_outputs, outputs_a_symbol, period, vlen, device)
    {
        loop.detector.kind = kind;
        loop.detector.decides_by_signs = !table;
        if (table && loop.detector.decides()) {
            const checks check(name);
            check.that(!table->points.empty(), "slicer", "None",
                       "a constellation, for this detector");
            check.range("the slicer's dimensionality", table->dimensions, 1, 1);
            d_slicer.assign(*this, *table);
        }
        d_filters.assign(*this, arms);
        loop.filters = d_filters.get(true);
        loop.set_ticks(std::lcm(loop.detector.inputs_a_symbol(), loop.outputs_a_symbol));
    }

protected:
    int taps() const { return d_filters.taps(); }
    /// `slope` is the detector's, in error for each sample of delay.
    void set_gains(float alpha, float beta, float slope)
    {
        loop.alpha = alpha;
        loop.beta = beta;
        loop.memory = 2 / std::abs(alpha * slope);
    }
    void set_needed(int samples) { loop.needed = std::max(samples, loop.filters.length()); }

private:
    maths::symbol_clock<S> loop_for(bool on_host) const override
    {
        auto placed = loop;
        placed.filters = d_filters.get(on_host);
        placed.detector.slicer = d_slicer.get(on_host);
        return placed;
    }

    device_interpolator<S> d_filters;
    device_slicer d_slicer;
};

template <class S>
class symbol_sync_op final : public symbol_clock_op<S> {
public:
    using symbol_clock_op<S>::lanes;
    using symbol_clock_op<S>::loop;

    symbol_sync_op(const std::string& name, int detector, float period, float max_deviation,
                   int64_t outputs_a_symbol, const slicer_table& table, const filter_arms& arms,
                   int64_t vlen, const std::string& device)
        : symbol_clock_op<S>(name, detector_numbered(name, detector), &table, arms, 3,
                             outputs_a_symbol, period, vlen, device),
          d_max_deviation(max_deviation)
    {
        loop.delay = (this->taps() + 1) / 2;
        set_nominal_period(period);
        this->on_reset();
    }

    void set_nominal_period(float period)
    {
        checks(this->shape().name).that(period > 1, "sps", period, "above 1");
        this->set_period(period);
        loop.max_period = period + d_max_deviation;
        loop.min_period = std::max(period - d_max_deviation, loop.shortest_symbol);
        const auto outputs = float(loop.outputs_a_symbol);
        // Stock ends each call at an output, some ticks before the next symbol.
        const float before_symbol = period * float(loop.ticks_an_output - 1) / float(loop.ticks);
        this->set_needed(int(std::ceil((outputs + 2) * loop.max_period / outputs)) + this->taps() -
                         int(std::lround(before_symbol)));
        for (auto& each : lanes) {
            const int64_t index = each.index;
            each = first_state();
            each.index = index;
        }
    }

    /// The gains that put the loop's poles where a continuous loop's would be.
    void design(float new_bandwidth, float new_damping, float new_slope)
    {
        bandwidth = new_bandwidth;
        damping = new_damping;
        slope = new_slope;
        // In single precision as in stock, where a narrow loop's beta is mostly rounding.
        const float decay = std::exp(-damping * bandwidth), spread = std::sinh(damping * bandwidth);
        const float swing = damping > 1
                                ? std::cosh(bandwidth * std::sqrt(damping * damping - 1))
                                : std::cos(bandwidth * std::sqrt(float(1.0 - damping * damping)));
        const volatile float kept = decay * (spread + swing); // not fused with the subtraction
        this->set_gains(2 / slope * decay * spread, 2 / slope * (1 - kept), slope);
    }
    void set_alpha(float alpha) { this->set_gains(alpha, loop.beta, slope); }

    float bandwidth = 0, damping = 1, slope = 1;

private:
    typename symbol_sync_op::state first_state() const override
    {
        const float period = loop.nominal_period;
        return {{}, period - std::floor(period), period, period};
    }
    std::optional<timing_estimate> estimate_in(const op_tag& tag) const override
    {
        timing_estimate found{tag.offset, NAN};
        if (const auto number = number_in(tag); number && tag.key == "time_est") {
            found.fraction = float(*number);
        } else if (const auto* pair = std::get_if<op_fields>(&tag.value);
                   pair && tag.key == "clock_est") {
            found.fraction = float(std::get<double>(pair->at(0).second));
            found.period = float(std::get<double>(pair->at(1).second));
            found.period = clamped(found.period, 0, loop.longest_symbol);
        }
        return std::abs(found.fraction) <= 1 ? std::optional(found) : std::nullopt;
    }
    int64_t estimate_lead() const override { return loop.delay + 1; }

    float d_max_deviation;
};

template <class S>
class mueller_muller_op final : public symbol_clock_op<S> {
public:
    using symbol_clock_op<S>::lanes;
    using symbol_clock_op<S>::loop;

    mueller_muller_op(const std::string& name, float period, float fraction, float relative_limit,
                      const filter_arms& arms, int64_t vlen, const std::string& device)
        : symbol_clock_op<S>(name,
                             is_complex<S> ? detector_kind::modified_mueller_muller
                                           : detector_kind::mueller_muller,
                             nullptr, arms, is_complex<S> ? 1 : 0, 1, period, vlen, device),
          d_first_fraction(fraction), d_relative_limit(relative_limit)
    {
        set_nominal_period(period);
        this->on_reset();
    }

    void set_nominal_period(float period)
    {
        this->set_period(period);
        loop.max_period = period + d_relative_limit * period;
        loop.min_period = std::max(period - d_relative_limit * period, loop.shortest_symbol);
        constexpr int stock_reserve = is_complex<S> ? 16 : 0;
        this->set_needed(int(std::ceil(period)) + this->taps() + stock_reserve);
        for (auto& each : lanes)
            each.mean_period = each.period = period;
    }
    void set_fraction(float fraction)
    {
        for (auto& each : lanes)
            each.fraction = fraction;
    }
    void set_gain_mu(float gain) { this->set_gains(gain, loop.beta, 2 / loop.nominal_period); }

private:
    typename mueller_muller_op::state first_state() const override
    {
        typename mueller_muller_op::state first{
            {}, d_first_fraction, loop.nominal_period, loop.nominal_period};
        if constexpr (!is_complex<S>)
            first.seen.decisions[0] = 1;
        return first;
    }
    int64_t leading_zeros() const override { return is_complex<S> ? 2 : 0; }

    float d_first_fraction, d_relative_limit;
};

} // namespace gr::gpudsp
