#pragma once

// Resampling by any ratio, with a bank of filters for the places between two samples.

#include "core/history.h"
#include "core/stock_follower.h"

#include <gnuradio/gpudsp/generate.h>

namespace gr::gpudsp {

/// A place in the stream counts branches of the bank, with this many bits below the point. So the
/// number of outputs follows from the number of inputs alone, and never drifts.
constexpr int place_bits = 32;

template <class S, class Tap>
struct between_samples {
    stream_view<S> in;
    /// By branch, oldest sample first. With `slopes`, it interpolates towards the next branch;
    /// without, it takes the nearest, of which there is one more.
    const Tap *taps, *slopes;
    int length;
    int64_t lanes;
    detail::divider branches;
    int64_t start, stride;
    uint32_t start_fraction, stride_fraction;

    GPUDSP_HD S weighted(const Tap* weights, const S* x) const
    {
        // Four sums, so that each addition need not wait for the last.
        S sums[4] = {};
        int j = 0;
        for (; j + 4 <= length; j += 4)
            for (int i = 0; i < 4; i++)
                sums[i] = multiply_add(weights[j + i], x[(j + i) * lanes], sums[i]);
        for (; j < length; j++)
            sums[0] = multiply_add(weights[j], x[j * lanes], sums[0]);
        return (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }

    GPUDSP_HD S operator()(int64_t output, int64_t lane) const
    {
        const uint64_t fractions = start_fraction + uint64_t(output) * stride_fraction;
        const int64_t place = start + output * stride + int64_t(fractions >> place_bits);
        const int64_t newest = branches.quotient(place);
        const auto fraction = uint32_t(fractions);
        int64_t branch = place - newest * branches.by();
        const S* x = in.from((newest - length + 1) * lanes) + lane;
        if (slopes)
            return weighted(taps + branch * length, x) +
                   float(fraction) * 0x1p-32f * weighted(slopes + branch * length, x);
        constexpr uint32_t half = 1u << 31;
        branch += fraction > half || (fraction == half && branch % 2); // ties go to the even one
        return weighted(taps + branch * length, x);
    }
};

template <class S, class Tap>
class arbitrary_resampler : public op {
protected:
    using place = __int128_t;

    arbitrary_resampler(const std::string& name, int64_t branches, int64_t vlen,
                        const std::string& device)
        : op(stream_shape<S>(name, vlen), device), d_branches(branches), d_vlen(vlen),
          d_history(*this, 0)
    {
    }

    place one_sample() const { return place(d_branches) << place_bits; }
    /// Of the next output, from the next input.
    place next_place() const
    {
        return d_first + outputs_after(taken()) * d_stride - taken() * one_sample();
    }
    place within_sample() const { return next_place() % one_sample(); }
    /// For new streams too, since the block may not have started yet.
    void move_within_sample(place to)
    {
        d_at_restart += to - d_at_restart % one_sample();
        go_on_from(next_place() - within_sample() + to, d_stride);
    }
    void set_stride(double branches)
    {
        go_on_from(next_place(), place(std::ldexp(branches, place_bits)));
    }
    /// Where each new stream's first output lies.
    void start_at(place first)
    {
        d_at_restart = first;
        go_on_from(first, d_stride);
    }

    void skip(int64_t inputs) { go_on_from(next_place() + inputs * one_sample(), d_stride); }
    /// From the next restart on.
    void skip_first(int64_t inputs) { d_first_skipped = inputs; }

    /// `taps` and `slopes` are as in between_samples.
    void load(std::vector<Tap> taps, const std::vector<Tap>& slopes, int64_t length)
    {
        d_history.lengthen(length * d_vlen, length * d_vlen);
        const auto slopes_start = int64_t(taps.size());
        taps.insert(taps.end(), slopes.begin(), slopes.end());
        d_table.assign(*this, taps);
        d_slopes = slopes.empty() ? nullptr : d_table.get() + slopes_start;
        d_length = length;
    }

    int64_t d_branches, d_length = 0;
    place d_stride = 1;

private:
    void go_on_from(place first, place stride)
    {
        op_shape changed = shape();
        changed.irregular_rate = double(one_sample()) / double(stride);
        changed.frame_out = int64_t(std::min(std::ceil(changed.irregular_rate), 1e18));
        reshape(changed);
        d_first = first;
        d_stride = stride;
    }
    int64_t outputs_after(int64_t items) const override
    {
        const place span = items * one_sample() - d_first;
        return span > 0 ? int64_t((span + d_stride - 1) / d_stride) : 0;
    }
    void on_restart() override
    {
        d_history.clear();
        go_on_from(d_at_restart + d_first_skipped * one_sample(), d_stride);
    }
    void process(const op_call& call) override
    {
        const place start = next_place();
        between_samples<S, Tap> element{d_history.before(call.in<S>(), call.items * d_vlen),
                                        d_table.get(),
                                        d_slopes,
                                        int(d_length),
                                        d_vlen,
                                        detail::divider(d_branches)};
        element.start = int64_t(start >> place_bits);
        element.start_fraction = uint32_t(start);
        element.stride = int64_t(d_stride >> place_bits);
        element.stride_fraction = uint32_t(d_stride);
        generate(queue(), call.out<S>(), call.produced, d_vlen, element);
        d_history.advance();
    }

    int64_t d_vlen, d_first_skipped = 0;
    place d_first = 0, d_at_restart = 0;
    history<S> d_history;
    device_array<Tap> d_table;
    const Tap* d_slopes = nullptr;
};

/// `Given` is the taps' public type.
template <class S, class Given>
class bank_resampler final : public arbitrary_resampler<S, decltype(on_device(Given{}))>,
                             public stock_follower {
public:
    using tap = decltype(on_device(Given{}));

    bank_resampler(const std::string& name, float rate, const std::vector<Given>& taps,
                   int64_t branches, int64_t vlen, const std::string& device)
        : arbitrary_resampler<S, tap>(name, branches, vlen, device)
    {
        this->d_stride = this->one_sample();
        set_rate(rate);
        set_taps(taps);
        const int64_t first_branch = int64_t(taps.size()) / 2 % branches;
        this->start_at(first_branch << place_bits);
        d_delay = std::lround(rate * float(this->d_length - 1) / 2);
        // The branches by which the bank has moved on when the first input comes out.
        const double moved = double(d_delay) * branches_an_output();
        d_branch_change =
            float(double(first_branch) - std::fmod(double(first_branch) + moved, double(branches)));
    }

    /// In single precision, so that the ratio is the stock block's to the bit.
    void set_rate(float rate) { this->set_stride(float(this->d_branches) / rate); }
    double branches_an_output() const { return std::ldexp(double(this->d_stride), -place_bits); }

    void set_taps(const std::vector<Given>& given)
    {
        checks(this->shape().name).values("taps", given, 1, max_taps);
        const int64_t count = int64_t(given.size()), length = divide_up(count, this->d_branches);
        stock_window window = d_window;
        const int64_t skipped = window.resize(length), stored = length + window.lag();
        std::vector<tap> taps(stored * this->d_branches), slopes(taps.size());
        for (int64_t n = 0; n < count; n++) {
            const int64_t at = n % this->d_branches * stored + length - 1 - n / this->d_branches;
            taps[at] = on_device(given[n]);
            slopes[at] = n + 1 < count ? on_device(given[n + 1] - given[n]) : tap{};
        }
        this->load(taps, slopes, stored);
        d_taps = given;
        d_window = window;
        if (skipped > 0)
            this->skip(skipped);
    }
    const std::vector<Given>& taps() const { return d_taps; }
    int64_t branches() const { return this->d_branches; }
    int64_t taps_per_branch() const { return this->d_length - d_window.lag(); }

    void set_phase(float radians)
    {
        checks(this->shape().name)
            .that(radians >= 0 && radians < 2 * pi, "ph", radians, "from 0 to under 2 pi");
        this->move_within_sample(int64_t(radians / radians_a_branch()) << place_bits);
    }
    float phase() const
    {
        return float(int64_t(this->within_sample() >> place_bits)) * radians_a_branch();
    }
    int64_t group_delay() const { return d_delay; }
    float phase_offset(float cycles_a_sample) const
    {
        return -cycles_a_sample * radians_a_branch() * d_branch_change;
    }

private:
    void start_as_stock(const stock_start& how) override
    {
        const int64_t length = taps_per_branch();
        d_window.start(how, length);
        this->skip_first(d_window.resize(length));
        if (this->d_length != length)
            set_taps(d_taps);
    }
    float radians_a_branch() const { return float(2 * pi / double(this->d_branches)); }

    std::vector<Given> d_taps;
    stock_window d_window;
    int64_t d_delay = 0;
    float d_branch_change = 0;
};

template <class S>
class table_resampler final : public arbitrary_resampler<S, float> {
public:
    /// `table` has a row of taps for each step from one sample to the next, both included.
    table_resampler(const std::string& name, const std::vector<std::vector<float>>& table,
                    float phase_shift, float ratio, int64_t vlen, const std::string& device)
        : arbitrary_resampler<S, float>(name, int64_t(table.size()) - 1, vlen, device)
    {
        std::vector<float> taps;
        for (const std::vector<float>& row : table)
            taps.insert(taps.end(), row.begin(), row.end());
        this->load(taps, {}, int64_t(table[0].size()));
        set_ratio(ratio);
        // It begins with its taps full of samples, not of zeros.
        this->start_at((this->d_length - 1) * this->one_sample() + place_of(phase_shift));
    }

    void set_ratio(float inputs_an_output)
    {
        this->set_stride(double(inputs_an_output) * double(this->d_branches));
    }
    void set_mu(float mu) { this->move_within_sample(place_of(mu)); }
    float mu() const { return float(double(this->within_sample()) / double(this->one_sample())); }

private:
    int64_t place_of(float mu) const { return int64_t(double(mu) * double(this->one_sample())); }
};

} // namespace gr::gpudsp
