#pragma once

// A gain control with two rates. Each update moves the gain towards reference / |x|: down at the
// attack rate, and up at the decay rate. That is the lesser of two rising lines, or the greater, so
// a stretch of updates is concave or convex in its first gain, and Newton's method converges on
// the gains at the stretches' starts from any guess. The maps are made of lines, so it ends
// exactly.

#include "core/scan.cuh"

namespace gr::gpudsp {
namespace maths {

struct gain_line {
    double slope, offset;
    GPUDSP_HD double at(double gain) const { return slope * gain + offset; }
    GPUDSP_HD gain_line after(gain_line first) const
    {
        return {slope * first.slope, at(first.offset)};
    }
};

/// The gain that would bring every `stride`th sample to the reference; below 0 if there is none.
struct wanted_gain {
    const cf32* in;
    int64_t stride;
    float reference;

    GPUDSP_HD float operator()(int64_t update) const
    {
        const cf32 x = in[update * stride];
        // Scaled by a power of two, the square neither overflows nor vanishes.
        const float larger = maximum(fabsf(x.re), fabsf(x.im));
        const float scale = larger > 0x1p50f ? 0x1p-70f : larger < 0x1p-50f ? 0x1p80f : 1.f;
        const float size = sqrtf(power(scale * x)) / scale;
        return size >= FLT_MIN && size <= FLT_MAX ? minimum(reference / size, FLT_MAX) : -1;
    }
};

struct gain_updates {
    float* gains; ///< the wanted ones, until follow() puts the true ones in their place
    int64_t count, stretch;
    float attack, decay;
    const double* starts; ///< by stretch

    GPUDSP_HD gain_line line_from(double gain, float wanted) const
    {
        // Stock rounds 1 - rate to a float, which shifts the level of a slow loop.
        const gain_line down{1 - attack, attack * wanted}, up{1 - decay, decay * wanted};
        if (wanted < 0)
            return {up.slope, 0};
        return (down.at(gain) < up.at(gain)) == (attack > decay) ? down : up;
    }
    GPUDSP_HD int64_t end_of(int64_t index) const { return minimum((index + 1) * stretch, count); }
};

/// A stretch's tangent at its guessed start. It notes if that does not lead to the next guess.
struct stretch_tangent : gain_updates {
    int* is_unsettled;

    GPUDSP_HD gain_line operator()(int64_t index) const
    {
        constexpr double tolerance = 1e-11; // above rounding, and a float's in 10^4 stretches
        gain_line all{1, 0};
        double gain = starts[index];
        for (int64_t at = index * stretch, end = end_of(index); at < end; at++) {
            const gain_line next = line_from(gain, gains[at]);
            gain = next.at(gain);
            all = next.after(all);
        }
        if (end_of(index) < count && fabs(gain - starts[index + 1]) > tolerance * gain + FLT_MIN)
            *is_unsettled = 1;
        return all;
    }
};

struct follow_stretch : gain_updates {
    double* last_gain;

    GPUDSP_HD void operator()(int64_t index) const
    {
        double gain = starts[index];
        for (int64_t at = index * stretch, end = end_of(index); at < end; at++) {
            gain = line_from(gain, gains[at]).at(gain);
            gains[at] = float(gain);
        }
        if (end_of(index) == count)
            *last_gain = gain;
    }
};

/// Gives the gain before each line.
struct chained_lines {
    using state = double;
    using output = double;
    using input = gain_line;
    using map = gain_line;

    const gain_line* lines;

    GPUDSP_HD input load(int64_t index) const { return lines[index]; }
    GPUDSP_HD double step(double& gain, input line, int64_t /*index*/) const
    {
        const double before = gain;
        gain = line.at(gain);
        return before;
    }
    GPUDSP_HD map identity() const { return {1, 0}; }
    GPUDSP_HD map then(map so_far, input line) const { return line.after(so_far); }
    GPUDSP_HD map compose(map first, map second) const { return second.after(first); }
    GPUDSP_HD double apply(map of, double gain) const { return of.at(gain); }
};

struct same_gain {
    const double* gain;
    GPUDSP_HD double operator()(int64_t /*index*/) const { return *gain; }
};

struct scaled_by_update {
    const cf32* in;
    const float* gains;
    detail::divider stride;
    GPUDSP_HD cf32 operator()(int64_t i) const { return gains[stride.quotient(i)] * in[i]; }
};

} // namespace maths

class agc3_op final : public op {
public:
    agc3_op(const std::string& name, int64_t stride, const std::string& device)
        : op(shape_for(name, stride), device), d_stride(stride), d_scanner(*this, 1)
    {
    }

    /// Above 1 the lines would fall.
    float checked_rate(const char* argument, float rate) const
    {
        checks(shape().name).that(rate <= 1, argument, rate, "at most 1");
        return rate;
    }
    void set_gain(float gain) { d_scanner.fill(gain); }
    float gain() const { return float(d_scanner.first_lane()); }

    float attack = 0, decay = 0, reference = 0, max_gain = 0;

private:
    static constexpr int64_t updates_in_frame = 4, updates_in_stretch = 32;

    static op_shape shape_for(const std::string& name, int64_t stride)
    {
        op_shape shape = stream_shape<cf32>(name, 1);
        shape.frame_in = shape.frame_out = updates_in_frame * stride;
        return shape;
    }

    void on_reset() override { d_has_acquired = false; }
    void process(const op_call& call) override
    {
        const int64_t count = call.items / d_stride;
        float* gains = d_gains.reserve(device(), count);
        generate(queue(), gains, count, maths::wanted_gain{call.in<cf32>(), d_stride, reference});
        const bool acquires = !d_has_acquired && !queue().is_dry_run();
        if (acquires)
            acquire(call.in<cf32>(), gains);
        const int64_t known = acquires ? updates_in_frame : 0;
        if (count > known)
            follow(gains + known, count - known);
        generate(queue(), call.out<cf32>(), call.items,
                 maths::scaled_by_update{call.in<cf32>(), gains, detail::divider(d_stride)});
    }

    /// The first frame's gain comes from its mean magnitude. Only that gain has a limit.
    void acquire(const cf32* in, float* gains)
    {
        std::vector<std::complex<float>> frame(shape().frame_in);
        queue().download(frame.data(), in, frame.size() * sizeof(cf32));
        queue().finish();
        float sum = 0;
        for (const auto& sample : frame)
            sum += std::abs(sample);
        const float unlimited = reference * (float(frame.size()) / sum);
        const std::vector first(updates_in_frame,
                                max_gain > 0 ? std::min(unlimited, max_gain) : unlimited);
        set_gain(first[0]);
        queue().upload(gains, first.data(), first.size() * sizeof(float));
        queue().finish();
        d_has_acquired = true;
    }

    void follow(float* gains, int64_t count)
    {
        const int64_t stretch = device().is_host() ? count : updates_in_stretch;
        const int64_t stretches = divide_up(count, stretch);
        double* starts = d_starts.reserve(device(), stretches);
        maths::gain_line* tangents = d_tangents.reserve(device(), stretches);
        int* is_unsettled = d_is_unsettled.reserve(device(), 1);
        const maths::gain_updates updates{gains, count, stretch, attack, decay, starts};
        const auto improve_starts = [&] {
            queue().zero(is_unsettled, sizeof(int));
            generate(queue(), tangents, stretches, maths::stretch_tangent{updates, is_unsettled});
            d_scanner.try_out({tangents}, starts, stretches);
            return !queue().is_dry_run() && d_is_unsettled.read(queue(), 1)[0];
        };
        generate(queue(), starts, stretches, maths::same_gain{d_scanner.states()});
        // Each round settles at least one more start, and in practice a dozen settle all.
        for (int64_t round = 1; round < stretches && improve_starts();)
            round++;
        for_each(queue(), stretches, maths::follow_stretch{updates, d_scanner.states()});
    }

    int64_t d_stride;
    bool d_has_acquired = false;
    scanner<maths::chained_lines> d_scanner;
    device_array<float> d_gains;
    device_array<double> d_starts;
    device_array<maths::gain_line> d_tangents;
    device_array<int> d_is_unsettled;
};

} // namespace gr::gpudsp
