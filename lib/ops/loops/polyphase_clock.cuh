#pragma once

// A symbol clock that steers which arm of a matched filter is used, by the signal times its slope.

#include "ops/loops/oscillator.h"
#include "ops/loops/timing_detector.h"
#include "ops/loops/timing_op.cuh"

namespace gr::gpudsp {
namespace maths {

template <class S>
struct polyphase_clock : timing_loop<polyphase_clock<S>, S> {
    struct state : loop_place {
        float arm = 0;  ///< beyond the index, from 0 to the number of arms
        float rate = 0; ///< in arms, for each output and for each sample of a symbol
        float error = 0;
        int carried = 0; ///< the samples that `arm` has just passed on to the index
    };
    static constexpr bool has_history = false;

    float alpha = 0, beta = 0, max_rate = 0;
    int whole_period = 0;
    int whole_rate = 0; ///< the arms for each output that a fractional period adds

#ifdef __CUDA_ARCH__
    /// A matched filter is longer than an interpolator.
    __device__ bool is_plain() const { return this->filters.groups != this->filters.usual_groups; }
    __device__ void run_plain_lane(state& now, int64_t end, int64_t lane) const
    {
        this->run_lane(now, end, lane);
    }
#endif

    GPUDSP_HD float arms() const { return float(this->filters.arms); }
    GPUDSP_HD float fraction_of(const state& now) const { return now.arm / arms(); }
    GPUDSP_HD float period_of(const state& now) const
    {
        return float(whole_period) +
               (float(whole_rate * this->outputs_a_symbol) + now.rate * additions()) / arms();
    }
    GPUDSP_HD void place(state& now, float fraction) const
    {
        now.arm = fraction * arms();
        carry(now);
    }
    GPUDSP_HD void speed_up(state& now, float by) const
    {
        now.rate = clamped(now.rate + by * arms() / additions(), -max_rate, max_rate);
    }
    GPUDSP_HD void carry(state& now) const
    {
        now.carried = 0;
        if (now.arm >= 0 && now.arm < arms())
            return;
        const float samples = floorf(now.arm / arms());
        now.carried = int(samples);
        now.index += now.carried;
        now.arm = clamped(now.arm - samples * arms(), 0, arms() * (1 - FLT_EPSILON));
    }

    template <bool InWarp>
    GPUDSP_HD void symbol(state& now, const loop_ports& own, bool writes) const
    {
        const int64_t first = now.index;
        const S* samples = this->samples_at(own, first);
        if (const int64_t count = now.index - now.carried, ahead = this->estimate.item - count;
            this->estimate.exists() && ahead >= 0 && ahead < whole_period) {
            now.index = count;
            place(now, this->estimate.fraction + float(ahead));
        }
        const auto next_samples = [&](int output) {
            return this->samples_after(samples, now.index + output - first);
        };
        const auto give = [&](int output, S value) {
            now.arm = now.arm + float(whole_rate) + now.rate;
            if (writes) {
                this->write(own, now.written, value, now.index + output + tag_lead());
                own.put(1, now.written, 0, now.error);
                own.put(2, now.written, 0, now.rate);
                own.put(3, now.written, 0, now.arm);
            }
            now.written++;
        };
        typename interpolator<S>::reading on_time{};
        if (this->outputs_a_symbol == 1) {
            on_time = this->filters.template value_and_slope<InWarp>(next_samples(0), int(now.arm));
            give(0, on_time.value);
        } else {
            int arm = 0;
            for (int output = 0; output < this->outputs_a_symbol; output++) {
                if (output > 0)
                    carry(now);
                arm = int(now.arm);
                const S value = this->filters.template value<InWarp>(next_samples(output), arm);
                on_time.value = output == 0 ? value : on_time.value;
                give(output, value);
            }
            // Stock takes the slope with the last output's arm.
            on_time.slope = this->filters.template slope<InWarp>(next_samples(0), arm);
        }
        const float error =
            timing_detector::dot(on_time.value, on_time.slope) * (is_complex<S> ? 0.5f : 1);
        now.error = finite_or_zero(error);
        for (int sample = 0; sample < whole_period; sample++) {
            now.rate += beta * now.error;
            now.arm = now.arm + now.rate + alpha * now.error;
        }
        now.rate = clipped(now.rate, max_rate);
        now.index += whole_period;
        const float earliest = float(first + 1 - now.index) * arms();
        now.arm = now.arm >= earliest ? minimum(now.arm, this->longest_symbol) : earliest;
        carry(now);
    }

private:
    /// How often a symbol adds the rate to the arm.
    GPUDSP_HD float additions() const { return float(this->outputs_a_symbol + whole_period); }
    GPUDSP_HD int tag_lead() const { return is_complex<S> ? whole_period - 1 : whole_period / 2; }
};

} // namespace maths

template <class S>
class polyphase_clock_op final : public timing_op<maths::polyphase_clock<S>, S> {
public:
    using base = timing_op<maths::polyphase_clock<S>, S>;
    using base::lanes;
    using base::loop;

    polyphase_clock_op(const std::string& name, double period, const std::vector<float>& taps,
                       int64_t arms, float first_arm, int64_t outputs_a_symbol, int64_t vlen,
                       const std::string& device)
        : base(name, 3, outputs_a_symbol, std::floor(period), vlen, device), d_arm_count(arms),
          d_first_arm(first_arm)
    {
        const checks check(name);
        check.range("osps", outputs_a_symbol, 1, int64_t(period));
        check.real_range("init_phase", first_arm, 0, 1 << 20);
        loop.whole_period = int(period);
        const auto rate = float((period - std::floor(period)) * double(arms));
        loop.whole_rate = int(rate);
        d_first_rate = rate - float(loop.whole_rate);
        design.damping = 2 * float(arms);
        set_taps(taps);
        this->on_reset();
    }

    void set_taps(const std::vector<float>& taps)
    {
        d_arms = arms_of(this->shape().name, taps, d_arm_count, d_arm_count);
        d_filters.assign(*this, d_arms);
        loop.filters = d_filters.get(true);
        const int64_t as_stock =
            (loop.outputs_a_symbol + history()) * (loop.whole_period / loop.outputs_a_symbol);
        loop.needed =
            int(std::max<int64_t>(as_stock, loop.filters.length() + 2 * loop.whole_period));
        if (!this->has_begun())
            on_restart();
    }
    int64_t history() const { return d_filters.taps() + 2 * loop.whole_period; }
    tap_rows taps() const { return newest_first(d_arms.values); }
    tap_rows slope_taps() const { return newest_first(d_arms.slopes); }
    float phase() const { return lanes[0].arm + float(lanes[0].carried) * loop.arms(); }

    void update_gains()
    {
        design.set_gains_of(loop);
        set_alpha(loop.alpha);
    }
    void set_alpha(float alpha)
    {
        loop.alpha = alpha;
        // The detector's slope is about 1 for a delay of a symbol.
        loop.memory = 2 * loop.arms() / alpha;
    }

    loop_design design;

private:
    maths::polyphase_clock<S> loop_for(bool on_host) const override
    {
        auto placed = loop;
        placed.filters = d_filters.get(on_host);
        return placed;
    }
    typename base::state first_state() const override { return {{}, d_first_arm, d_first_rate}; }
    void on_restart() override
    {
        for (auto& each : lanes)
            each.arm += float(std::exchange(each.carried, 0)) * loop.arms();
        base::on_restart();
        for (auto& each : lanes) {
            each.arm = std::max(each.arm, 0.f);
            loop.carry(each);
        }
    }
    int64_t leading_zeros() const override { return history() - 1; }
    bool passes_tags(int /*from*/, int to) const override
    {
        return to == 0 || lanes.size() > 1 || !is_complex<S>;
    }
    /// Stock's complex block counts from the output before.
    int64_t tag_shift(bool is_first) const override
    {
        return is_complex<S> ? d_filters.taps() / 4 - 2 - int(!is_first) : 0;
    }
    std::optional<timing_estimate> estimate_in(const op_tag& tag) const override
    {
        const auto number = number_in(tag);
        if (!is_complex<S> || tag.key != "time_est" || !number || !(std::abs(*number) <= 1))
            return {};
        return timing_estimate{tag.offset, float(*number)};
    }

    int64_t d_arm_count;
    float d_first_arm, d_first_rate = 0;
    filter_arms d_arms;
    device_interpolator<S> d_filters;
};

} // namespace gr::gpudsp
